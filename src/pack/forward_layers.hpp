#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "pack/probe_plan.hpp"

namespace raygauge {

/// What a forward pass draws, in this order. The sky goes just before Blended. Where shading traces rays, everything
/// counts as an occluder: Detail is empty, CutOut draws depth alone, and Occluders shades it too.
enum class Layer : uint8_t {
    OccluderDepth,  ///< Large triangles, without shading, so that nothing behind them is shaded.
    Detail,         ///< Small triangles, which would cost more to draw twice than they could save.
    CutOut,         ///< MASK, and whatever of BLEND is fully opaque.
    Occluders,      ///< The first layer again, shaded.
    Blended,        ///< BLEND and thin glass, from back to front.
};

/// How either API draws a layer.
struct LayerStyle {
    std::string_view vertexShader = "surface";
    std::optional<std::string_view> fragmentShader;
    bool passesEqualDepth = false;
    bool writesDepth = false;
    bool blends = false;
};

inline constexpr std::array<LayerStyle, 5> layerStyles{{
    {.vertexShader = "depth", .writesDepth = true},
    {.fragmentShader = "opaque", .writesDepth = true},
    {.fragmentShader = "cutout", .writesDepth = true},
    {.fragmentShader = "opaque", .passesEqualDepth = true},
    {.fragmentShader = "blended", .blends = true},
}};

inline constexpr LayerStyle skyStyle{.vertexShader = "sky", .fragmentShader = "sky", .passesEqualDepth = true};

/// What one pass draws into. A whole cube map takes a vertex shader that can choose the face.
enum class ForwardTarget : uint8_t { Camera, CubeFace, CubeMap };

[[nodiscard]] inline ForwardTarget probeTarget(bool allFaces) {
    return allFaces ? ForwardTarget::CubeMap : ForwardTarget::CubeFace;
}

// The names that cmake/ForwardShaders.cmake gives.
[[nodiscard]] std::string vertexShaderName(const LayerStyle& style, ForwardTarget target);
[[nodiscard]] std::optional<std::string> fragmentShaderName(const LayerStyle& style, ForwardTarget target);

/// Exporters mark much as BLEND that is mostly opaque. Those parts can go in the depth buffer, and need no sorting.
[[nodiscard]] bool mayCover(const shader::Material& material);

/// Whether anything in Layer::Blended may let the three channels through in different shares.
[[nodiscard]] bool hasTintedGlass(const PackedScene& packed);

/// Whether the scene can put anything in the layer.
[[nodiscard]] bool mayFill(Layer layer, const PackedScene& packed);

}  // namespace raygauge
