#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "raygauge/light.hpp"
#include "raygauge/settings.hpp"

namespace raygauge {

/// The words for an enumeration's values, in their order, as options and reports spell them.
template <typename Enum>
inline constexpr std::array<std::string_view, 0> wordsOf{};

template <>
inline constexpr std::array<std::string_view, 3> wordsOf<AlphaTest>{"exact", "primary", "off"};
template <>
inline constexpr std::array<std::string_view, 3> wordsOf<LightCulling>{"none", "range", "grid"};
template <>
inline constexpr std::array<std::string_view, 2> wordsOf<Updates>{"changed", "all"};
template <>
inline constexpr std::array<std::string_view, 2> wordsOf<Stage>{"fragment", "compute"};
template <>
inline constexpr std::array<std::string_view, 2> wordsOf<GBuffer>{"visibility", "packed"};
template <>
inline constexpr std::array<std::string_view, 2> wordsOf<CubeMapMode>{"tuned", "classic"};
template <>
inline constexpr std::array<std::string_view, 3> wordsOf<FirstHit>{"rays", "deferred", "forward"};
template <>
inline constexpr std::array<std::string_view, 3> wordsOf<Shadows>{"rays", "maps", "off"};
template <>
inline constexpr std::array<std::string_view, 5> wordsOf<Reflections>{"rays", "probes", "sky", "planar", "screen"};
template <>
inline constexpr std::array<std::string_view, 3> wordsOf<ShadowFilter>{"hard", "pcf", "pcss"};
template <>
inline constexpr std::array<std::string_view, 3> wordsOf<Occlusion>{"off", "screen", "rays"};
template <>
inline constexpr std::array<std::string_view, 3> wordsOf<RayRate>{"full", "half", "quarter"};
template <>
inline constexpr std::array<std::string_view, 3> wordsOf<Denoise>{"off", "spatial", "temporal"};
template <>
inline constexpr std::array<std::string_view, 3> wordsOf<FilmFormat>{"rgba32f", "rgba16f", "r11g11b10f"};
template <>
inline constexpr std::array<std::string_view, 2> wordsOf<Precision>{"full", "half"};
template <>
inline constexpr std::array<std::string_view, 3> wordsOf<Culling>{"cpu", "gpu", "occlusion"};
template <>
inline constexpr std::array<std::string_view, 7> wordsOf<DebugView>{
    "none", "normals", "albedo", "lights-in-range", "shadow-rays", "bvh-steps", "cube-faces"};
template <>
inline constexpr std::array<std::string_view, 3> wordsOf<Effect>{"shadows", "reflections", "occlusion"};
template <>
inline constexpr std::array<std::string_view, 2> wordsOf<ReferenceKind>{"sharp", "soft"};
template <>
inline constexpr std::array<std::string_view, 3> wordsOf<FalloffCurve>{"gltf", "plateau", "plateau-smooth"};

template <typename Enum>
    requires(!wordsOf<Enum>.empty())
[[nodiscard]] std::string word(Enum value) {
    return std::string(wordsOf<Enum>.at(static_cast<size_t>(value)));
}

}  // namespace raygauge
