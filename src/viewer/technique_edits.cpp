#include "viewer/technique_edits.hpp"

#include <algorithm>
#include <array>

namespace raygauge::viewer {
namespace {

constexpr auto roundCounts = std::to_array<int64_t>({0, 1, 2, 3, 4, 6, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096});
constexpr auto roundNumbers = std::to_array<double>({0, 0.05, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4, 10});

}  // namespace

std::string fullSpelling(Candidate technique, const Settings& flags) {
    const Candidate preset = candidateOf(technique.preset);
    for (const OptionRow& option : overrideOptions()) {
        const Value value = valueInEffect(preset, flags, option);
        const bool setByFlag = value != valueInEffect(preset, {}, option) && !isOverridden(technique, option);
        if (setByFlag && technique.isReachedBy(option, flags)) technique.set(option.name, value);
    }
    return technique.spelling();
}

Value valueInEffect(const Candidate& technique, const Settings& flags, const OptionRow& option) {
    // The table's getters give nothing for a choice that is left to the preset.
    Settings settings = technique.applyTo(flags);
    const Choices choices = choicesOf(technique.preset, settings);
    settings.choices = {choices.firstHit, choices.shadows, choices.reflections};
    return option.get(settings);
}

bool isOverridden(const Candidate& technique, const OptionRow& option) {
    return std::ranges::count(technique.overrides, option.name, &Field::name) > 0;
}

Candidate withOption(Candidate technique, const Settings& flags, const OptionRow& option, const Value& value) {
    Candidate without = technique;
    std::erase_if(without.overrides, [&](const Field& given) { return given.name == option.name; });
    technique.set(option.name, value);
    if (valueInEffect(technique, flags, option) == valueInEffect(without, flags, option)) technique = without;
    technique.name = technique.spelling();
    return technique;
}

Candidate withPreset(Candidate technique, Technique preset) {
    technique.preset = preset;
    technique.name = technique.spelling();
    return technique;
}

std::vector<Value> suggestedValues(const OptionRow& option) {
    std::vector<Value> values;
    const auto addWithin = [&](const auto& range, const auto& numbers) {
        for (const auto number : numbers) {
            if (number >= range.least && number <= range.most) values.emplace_back(number);
        }
    };
    if (!option.unsetWord.empty()) values.emplace_back();
    if (const auto* counts = std::get_if<CountValues>(&option.values)) {
        addWithin(*counts, roundCounts);
    } else if (const auto* numbers = std::get_if<NumberValues>(&option.values)) {
        addWithin(*numbers, roundNumbers);
    } else {
        for (const std::string_view word : std::get<WordValues>(option.values).words)
            values.emplace_back(std::string(word));
    }
    return values;
}

}  // namespace raygauge::viewer
