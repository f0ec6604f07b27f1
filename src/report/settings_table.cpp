#include "report/settings_table.hpp"

#include <algorithm>
#include <set>

namespace raygauge {
namespace {

/// The option's value as it would be typed, or nothing if it makes no difference to this result.
Value shownValue(const Result& result, const OptionRow& option) {
    const auto field = std::ranges::find(result.settings, option.key(), &Field::name);
    if (field == result.settings.end()) return {};
    const std::optional<Technique> preset = presetOf(result);
    const Settings settings = settingsFromFields(overrideOptions(), result.settings);
    if (preset && !option.affects(*preset, settings)) return {};
    return option.format(field->value);
}

}  // namespace

std::optional<Technique> presetOf(const Result& result) {
    const std::string& spelling = result.spelling.empty() ? result.label : result.spelling;
    for (const Technique preset : allTechniques) {
        if (name(preset) == spelling.substr(0, spelling.find('+'))) return preset;
    }
    return std::nullopt;
}

SettingsTable settingsTable(const Report& report) {
    SettingsTable table;
    std::vector<const OptionRow*> columns;
    for (const OptionRow& option : overrideOptions()) {
        std::set<Value> values;
        for (const Result& result : report.results) values.insert(shownValue(result, option));
        values.erase(Value());
        if (values.size() == 1) table.shared.push_back({std::string(option.name), *values.begin()});
        if (values.size() > 1) columns.push_back(&option);
    }
    if (columns.empty()) return table;

    Table& differing = table.differing.emplace();
    for (const Result& result : report.results) {
        differing.addRow();
        differing.add("technique", {result.label});
        for (const OptionRow* option : columns) differing.add(option->name, {shownValue(result, *option)});
    }
    return table;
}

}  // namespace raygauge
