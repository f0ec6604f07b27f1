#include <algorithm>

#include "base/require.hpp"
#include "options/option_row.hpp"

namespace raygauge {

bool OptionRow::affects(Technique preset, const Settings& settings) const {
    const Choices choices = choicesOf(preset, settings);
    return reaches(preset, choices) && (hasWork == nullptr || hasWork(choices, settings));
}

Value OptionRow::parse(std::string_view text) const {
    if (!unsetWord.empty() && spells(text, unsetWord)) return {};
    if (const auto* counts = std::get_if<CountValues>(&values)) {
        return int64_t{parseCount(text, counts->least, counts->most)};
    }
    if (const auto* numbers = std::get_if<NumberValues>(&values))
        return parseNumber(text, numbers->least, numbers->most);
    const std::span<const std::string_view> words = std::get<WordValues>(values).words;
    return std::string(words[parseChoice(text, words)]);
}

std::string OptionRow::format(const Value& value) const {
    if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
    return std::holds_alternative<std::monostate>(value) ? std::string(unsetWord) : text(value);
}

std::string OptionRow::key() const {
    std::string underscored(name);
    std::ranges::replace(underscored, '-', '_');
    return underscored;
}

Value checked(const OptionRow& option, const Value& value) {
    return option.parse(option.format(value));
}

const OptionRow& overrideOption(std::string_view name) {
    std::vector<std::string_view> names;
    for (const OptionRow& option : overrideOptions()) {
        if (spells(name, option.name) || spells(name, option.key())) return option;
        names.push_back(option.name);
    }
    refuse("'{}' is not a rendering option; choose from {}", name, joined(names, ", "));
}

std::vector<Field> settingsInEffect(Technique preset, Settings settings) {
    const Choices choices = choicesOf(preset, settings);
    settings.choices = {choices.firstHit, choices.shadows, choices.reflections};
    std::vector<Field> fields;
    for (const OptionRow& option : overrideOptions()) fields.push_back({option.key(), option.get(settings)});
    return fields;
}

Settings settingsFromFields(std::span<const OptionRow> options, std::span<const Field> fields) {
    Settings settings;
    for (const OptionRow& option : options) {
        const auto field = std::ranges::find(fields, option.key(), &Field::name);
        try {
            if (field != fields.end()) option.set(settings, field->value);
        } catch (const InputError&) {
            continue;
        }
    }
    return settings;
}

Settings referenceSettings(const Settings& settings) {
    Settings reference{.width = settings.width, .height = settings.height, .debugView = settings.debugView};
    for (const OptionRow& option : flagOptions()) {
        const bool improves = option.raisesReference && option.get(settings) > option.get(reference);
        if (option.kind == OptionKind::View || improves) option.set(reference, option.get(settings));
    }
    reference.film = FilmFormat::Rgba32F;  // whatever suits the device
    reference.lightBufferMemoryMiB = 0;    // one picture does not repay their set-up
    return reference;
}

}  // namespace raygauge
