#include "raygauge/candidate.hpp"

#include <algorithm>
#include <cctype>

#include "base/require.hpp"
#include "options/option_row.hpp"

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

void addOverride(Candidate& candidate, std::string_view text) {
    const size_t equals = text.find('=');
    require(equals != std::string_view::npos, "an override is +OPTION=VALUE, such as +shadows=maps");
    const OptionRow& option = overrideOption(text.substr(0, equals));
    require(std::ranges::count(candidate.overrides, option.name, &Field::name) == 0, "{} is given twice", option.name);
    candidate.set(option.name, option.parse(text.substr(equals + 1)));
}

/// The same choices and options under another preset.
std::string respelled(Candidate candidate, Technique preset) {
    const std::vector<Field> wanted = settingsInEffect(candidate.preset, candidate.applyTo({}));
    const std::vector<Field> usual = settingsInEffect(preset, {});
    candidate = candidateOf(preset);
    for (size_t i = 0; i < wanted.size(); ++i) {
        if (wanted[i] != usual[i]) candidate.set(wanted[i].name, wanted[i].value);
    }
    return candidate.spelling();
}

/// The shortest spelling with a tracer that serves every choice. Ray queries may be missing, so compute is named too.
std::string nearestTraced(const Candidate& candidate) {
    const auto shortestWith = [&](Backend backend) {
        const std::array spellings{respelled(candidate, {Method::Hybrid, backend}),
                                   respelled(candidate, {Method::ShadowMap, backend}),
                                   respelled(candidate, {Method::Full, backend})};
        return std::ranges::min(spellings, {}, [](const std::string& text) { return std::ranges::count(text, '+'); });
    };
    return fmt::format("{}, or without ray queries {}", shortestWith(Backend::Query), shortestWith(Backend::Compute));
}

void requireDrawable(const Candidate& candidate, const Choices& choices) {
    const Technique preset = candidate.preset;
    if (preset.method == Method::CubeMap && choices.tracesRays()) {
        refuse("{} traces no rays; try {}", name(preset), nearestTraced(candidate));
    }
    if (preset.backend == Backend::Pipeline && choices.firstHit == FirstHit::Forward) {
        refuse("a ray tracing pipeline cannot trace from a forward pass; try {}", nearestTraced(candidate));
    }
    if (preset.backend == Backend::OpenGl && choices != choicesOf(preset)) {
        refuse("{} has no other first hit, shadows or reflections; try {}", name(preset),
               respelled(candidate, {preset.method, Backend::Vulkan}));
    }
}

/// OpenGL lacks the options that the same preset has under Vulkan alone.
void requireOpenGlHas(const Candidate& candidate, const OptionRow& option) {
    const Technique vulkan{Method::CubeMap, Backend::Vulkan};
    const Choices choices = choicesOf(vulkan);
    if (option.reaches(candidate.preset, choices) || !option.reaches(vulkan, choices)) return;
    refuse("{} has no {} option; try {}", name(candidate.preset), option.name, respelled(candidate, vulkan));
}

}  // namespace

void Candidate::set(std::string_view option, const Value& value) {
    const OptionRow& found = overrideOption(option);
    Field field{std::string(found.name), checked(found, value)};
    std::erase_if(overrides, [&](const Field& other) { return other.name == field.name; });
    overrides.push_back(std::move(field));
}

Settings Candidate::applyTo(Settings settings) const {
    for (const auto& [option, value] : overrides) overrideOption(option).set(settings, value);
    return settings;
}

std::string Candidate::spelling() const {
    std::string spelled = raygauge::name(preset);
    for (const OptionRow& option : overrideOptions()) {
        const auto given = std::ranges::find(overrides, option.name, &Field::name);
        if (given != overrides.end()) spelled += fmt::format("+{}={}", option.name, option.format(given->value));
    }
    return spelled;
}

Candidate candidateOf(Technique preset) {
    return {.name = name(preset), .preset = preset};
}

Candidate parseCandidate(std::string_view spelling) {
    const std::vector<std::string_view> parts = partsOf(spelling);
    Candidate candidate{.name = std::string(trimmed(spelling)), .preset = parseTechnique(parts.front())};
    within(candidate.name, [&] {
        for (const std::string_view part : std::span(parts).subspan(1)) {
            within(fmt::format("at '+{}'", part), [&] { addOverride(candidate, part); });
        }
        validate(candidate);
    });
    return candidate;
}

void validate(const Candidate& candidate) {
    requireDrawable(candidate, choicesOf(candidate.preset, candidate.applyTo({})));
    if (candidate.preset.backend != Backend::OpenGl) return;
    for (const Field& given : candidate.overrides) requireOpenGlHas(candidate, overrideOption(given.name));
}

void validate(Technique preset, const Settings& settings) {
    validate(settings);
    Candidate candidate = candidateOf(preset);
    for (const OptionRow& option : overrideOptions()) {
        const Value value = option.get(settings);
        if (option.given == Given::AsOverride && value != option.get({})) candidate.set(option.name, value);
    }
    validate(candidate);
}

}  // namespace raygauge
