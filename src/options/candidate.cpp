#include "raygauge/candidate.hpp"

#include <algorithm>

#include "base/require.hpp"
#include "options/option_row.hpp"
#include "options/signals.hpp"

namespace raygauge {
namespace {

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

/// The same with one option changed.
std::string with(Candidate candidate, std::string_view option, const std::string& word) {
    candidate.set(option, word);
    return respelled(candidate, candidate.preset);
}

/// The option that makes this technique work on the picture after it has been shaded, if any.
std::optional<std::string> screenSpaceOption(const Choices& choices, const Settings& settings) {
    if (choices.reflections == Reflections::Screen) return "reflections=screen";
    if (choices.occlusion == Occlusion::Screen) return "occlusion=screen";
    if (settings.rayRate != RayRate::Full) return "ray-rate=" + word(settings.rayRate);
    if (settings.denoise != Denoise::Off) return "denoise=" + word(settings.denoise);
    return std::nullopt;
}

void requireScreenSpaceInputs(const Candidate& candidate, const Choices& choices, const Settings& settings) {
    const std::optional<std::string> option = screenSpaceOption(choices, settings);
    if (!option) return;
    require(choices.firstHit != FirstHit::Forward,
            "{} needs each pixel's surface, which a forward pass does not keep; try {}", *option,
            with(candidate, "first-hit", "deferred"));
    if (signalsOf(choices, settings).split == 0) return;
    require(settings.stage != Stage::Fragment, "{} reads neighbouring pixels, which the fragment stage cannot; try {}",
            *option, with(candidate, "stage", "compute"));
    const bool packed = choices.firstHit == FirstHit::Deferred && settings.gbuffer == GBuffer::Packed;
    require(!packed || settings.denoise != Denoise::Temporal,
            "denoise=temporal needs motion vectors, for which the packed G-buffer has no room; try {}",
            with(candidate, "gbuffer", "visibility"));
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

bool Candidate::isReachedBy(const OptionRow& option, const Settings& settings) const {
    return option.affects(preset, applyTo(settings));
}

Candidate candidateOf(Technique preset) {
    return {.name = name(preset), .preset = preset};
}

std::vector<Candidate> withoutRepeats(std::span<const Candidate> candidates, const Warn& warn) {
    std::vector<Candidate> distinct;
    for (const Candidate& candidate : candidates) {
        const auto twin = std::ranges::find(distinct, candidate.spelling(), &Candidate::spelling);
        if (twin == distinct.end()) {
            require(std::ranges::count(distinct, candidate.name, &Candidate::name) == 0,
                    "two different techniques are named '{}'", candidate.name);
            distinct.push_back(candidate);
        } else if (twin->name != candidate.name) {
            warn(fmt::format("{} is the same technique as {}, and is listed under that name", candidate.name,
                             twin->name));
        }
    }
    return distinct;
}

void validate(const Candidate& candidate) {
    const Settings settings = candidate.applyTo({});
    Choices choices = choicesOf(candidate.preset, settings);
    choices.occlusion = settings.occlusion;  // an override asks for it even where a flag would pass by
    requireDrawable(candidate, choices);
    requireScreenSpaceInputs(candidate, choices, settings);
    if (candidate.preset.backend != Backend::OpenGl) return;
    for (const Field& given : candidate.overrides) requireOpenGlHas(candidate, overrideOption(given.name));
}

void validate(Technique preset, const Settings& settings) {
    validate(settings);
    Candidate candidate = candidateOf(preset);
    for (const OptionRow& option : overrideOptions()) {
        const Value value = option.get(settings);
        const bool counts = option.given == Given::AsOverride || option.affects(preset, settings);
        if (counts && value != option.get({})) candidate.set(option.name, value);
    }
    if (preset.method == Method::Hybrid && !settings.choices.reflections &&
        settings.reflections != Settings().reflections) {
        candidate.set("reflections", word(settings.reflections));
    }
    validate(candidate);
}

}  // namespace raygauge
