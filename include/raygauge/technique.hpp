#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "raygauge/settings.hpp"

namespace raygauge {

/// A well-known combination of Choices.
enum class Method : uint8_t { Full, Hybrid, ShadowMap, CubeMap };

/// The first three trace rays; the last two belong to Method::CubeMap.
enum class Backend : uint8_t { Pipeline, Query, Compute, Vulkan, OpenGl };

/// A preset. Settings::choices changes any of its choices, and its backend traces whatever rays there are then.
struct Technique {
    Method method = Method::Full;
    Backend backend = Backend::Compute;

    bool operator==(const Technique&) const = default;
};

inline constexpr std::array<Technique, 11> allTechniques{{
    {Method::Full, Backend::Pipeline},
    {Method::Full, Backend::Query},
    {Method::Full, Backend::Compute},
    {Method::Hybrid, Backend::Pipeline},
    {Method::Hybrid, Backend::Query},
    {Method::Hybrid, Backend::Compute},
    {Method::ShadowMap, Backend::Pipeline},
    {Method::ShadowMap, Backend::Query},
    {Method::ShadowMap, Backend::Compute},
    {Method::CubeMap, Backend::Vulkan},
    {Method::CubeMap, Backend::OpenGl},
}};

struct Choices {
    FirstHit firstHit = FirstHit::Rays;
    Shadows shadows = Shadows::Rays;
    Reflections reflections = Reflections::Rays;
    Occlusion occlusion = Occlusion::Off;

    [[nodiscard]] bool tracesRays() const {
        return firstHit == FirstHit::Rays || shadows == Shadows::Rays || reflections == Reflections::Rays ||
               occlusion == Occlusion::Rays;
    }
    /// Planar and screen-space reflections leave to probes what they cannot show.
    [[nodiscard]] bool usesProbes() const {
        return reflections != Reflections::Rays && reflections != Reflections::SkyOnly;
    }
    [[nodiscard]] bool rasterizes() const {
        return firstHit != FirstHit::Rays || shadows == Shadows::Maps || usesProbes();
    }

    bool operator==(const Choices&) const = default;
};

/// The preset's choices, and in place of them those that the settings make.
[[nodiscard]] Choices choicesOf(Technique preset, const Settings& settings = {});

[[nodiscard]] std::string_view name(Method method);
[[nodiscard]] std::string_view name(Backend backend);

/// For example "hybrid-query".
[[nodiscard]] std::string name(Technique technique);

/// Throws InputError, listing the valid names, for any other.
[[nodiscard]] Technique parseTechnique(std::string_view text);

}  // namespace raygauge
