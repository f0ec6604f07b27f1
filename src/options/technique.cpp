#include "raygauge/technique.hpp"

#include <fmt/core.h>

#include "raygauge/error.hpp"

namespace raygauge {

Choices choicesOf(Technique preset, const Settings& settings) {
    const std::array<Choices, 4> ofMethods{{
        {FirstHit::Rays, Shadows::Rays, Reflections::Rays},
        {FirstHit::Deferred, Shadows::Rays, settings.reflections},
        {FirstHit::Deferred, Shadows::Maps, Reflections::Rays},
        {FirstHit::Forward, Shadows::Maps, Reflections::Probes},
    }};
    const Choices& usual = ofMethods.at(static_cast<size_t>(preset.method));
    const ChoiceOverrides& given = settings.choices;
    Choices choices{given.firstHit.value_or(usual.firstHit), given.shadows.value_or(usual.shadows),
                    given.reflections.value_or(usual.reflections)};
    // With neither rays nor a G-buffer, no kind of occlusion reaches it.
    if (preset.method != Method::CubeMap || choices.firstHit != FirstHit::Forward)
        choices.occlusion = settings.occlusion;
    return choices;
}

std::string_view name(Method method) {
    constexpr std::array<std::string_view, 4> names{"full", "hybrid", "shadowmap", "cubemap"};
    return names.at(static_cast<size_t>(method));
}

std::string_view name(Backend backend) {
    constexpr std::array<std::string_view, 5> names{"pipeline", "query", "compute", "vulkan", "opengl"};
    return names.at(static_cast<size_t>(backend));
}

std::string name(Technique technique) {
    return fmt::format("{}-{}", name(technique.method), name(technique.backend));
}

Technique parseTechnique(std::string_view text) {
    std::string known;
    for (const Technique technique : allTechniques) {
        if (name(technique) == text) return technique;
        known += (known.empty() ? "" : ", ") + name(technique);
    }
    throw InputError(fmt::format("there is no technique '{}'; choose from {}", text, known));
}

}  // namespace raygauge
