// From typed text to Candidates.
#include <algorithm>
#include <cctype>

#include "base/require.hpp"
#include "base/text.hpp"
#include "raygauge/candidate.hpp"

namespace raygauge {
namespace {

/// The preset and each override. A plus sign before a digit belongs to a number, as in 1e+2.
std::vector<std::string_view> partsOf(std::string_view spelling) {
    std::vector<std::string_view> parts;
    size_t start = 0;
    for (size_t i = 0; i <= spelling.size(); ++i) {
        const bool beforeDigit =
            i + 1 < spelling.size() && std::isdigit(static_cast<unsigned char>(spelling[i + 1])) != 0;
        if (i < spelling.size() && (spelling[i] != '+' || beforeDigit)) continue;
        parts.push_back(trimmed(spelling.substr(start, i - start)));
        start = i + 1;
    }
    return parts;
}

/// The presets of a method, of a backend, or all of them. None for any other word.
std::vector<Technique> presetsOfGroup(std::string_view word) {
    std::vector<Technique> presets;
    std::ranges::copy_if(allTechniques, std::back_inserter(presets), [&](Technique preset) {
        return spells(word, "all") || spells(word, name(preset.method)) || spells(word, name(preset.backend));
    });
    return presets;
}

Candidate findBase(std::string_view word, std::span<const Candidate> named) {
    if (const auto found = std::ranges::find(named, word, &Candidate::name); found != named.end()) return *found;
    try {
        return candidateOf(parseTechnique(word));
    } catch (const InputError& error) {
        std::string message = error.what();
        for (const Candidate& each : named) message += ", " + each.name;
        throw InputError(message);
    }
}

std::vector<Field> parseOverrides(std::string_view spelling) {
    const std::vector<std::string_view> parts = partsOf(spelling);
    std::vector<Field> overrides;
    for (const std::string_view part : std::span(parts).subspan(1)) {
        within(fmt::format("{}: at '+{}'", spelling, part), [&] {
            const size_t equals = part.find('=');
            require(equals != std::string_view::npos, "an override is +OPTION=VALUE, such as +shadows=maps");
            const OptionRow& option = overrideOption(part.substr(0, equals));
            require(std::ranges::count(overrides, option.name, &Field::name) == 0, "{} is given twice", option.name);
            overrides.push_back({std::string(option.name), option.parse(part.substr(equals + 1))});
        });
    }
    return overrides;
}

/// Each preset of the group, followed by the overrides as they were typed.
std::vector<Candidate> expandGroup(std::string_view spelling, std::span<const Technique> presets, const Warn& warn) {
    std::ignore = parseOverrides(spelling);  // a typing error is the whole group's, and no reason to leave one out
    const std::string_view overrides = spelling.substr(std::min(spelling.find('+'), spelling.size()));
    std::vector<Candidate> candidates;
    std::vector<std::string> refusals;
    for (const Technique preset : presets) {
        try {
            candidates.push_back(parseCandidate(name(preset) + std::string(overrides)));
        } catch (const InputError& error) {
            refusals.emplace_back(error.what());
        }
    }
    if (candidates.empty()) throw InputError(refusals.front());
    for (const std::string& refusal : refusals) warn("leaving out " + refusal);
    return candidates;
}

}  // namespace

Candidate parseCandidate(std::string_view spelling, std::span<const Candidate> named) {
    spelling = trimmed(spelling);
    Candidate candidate = findBase(partsOf(spelling).front(), named);
    candidate.name = spelling;
    for (const auto& [option, value] : parseOverrides(spelling)) candidate.set(option, value);
    within(candidate.name, [&] { validate(candidate); });
    return candidate;
}

std::vector<Candidate> parseCandidates(std::string_view list, std::span<const Candidate> named, const Warn& warn) {
    std::vector<Candidate> candidates;
    for (const std::string_view spelling : split(list)) {
        if (const std::vector<Technique> group = presetsOfGroup(partsOf(spelling).front()); group.empty()) {
            candidates.push_back(parseCandidate(spelling, named));
        } else {
            std::ranges::move(expandGroup(spelling, group, warn), std::back_inserter(candidates));
        }
    }
    require(!candidates.empty(), "name at least one technique");
    return withoutRepeats(candidates, warn);
}

void validateCandidateName(std::string_view name) {
    require(!name.empty() && name == trimmed(name),
            "a technique's name must not be empty, or begin or end with a blank");
    require(name.find_first_of("+,") == std::string_view::npos,
            "a technique's name must hold no '+' or ',', which separate overrides and techniques");
    const bool isPreset =
        std::ranges::any_of(allTechniques, [&](Technique preset) { return spells(name, raygauge::name(preset)); });
    require(!isPreset && presetsOfGroup(name).empty(), "'{}' already names {}; choose another name", name,
            isPreset ? "a preset" : "a group of presets");
}

}  // namespace raygauge
