#include "pack/forward_layers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace raygauge {

std::string vertexShaderName(const LayerStyle& style, std::optional<CubeMapMode> faces) {
    const char* probe = faces == CubeMapMode::Tuned ? "layers" : "face";
    return fmt::format("{}-{}.vert", faces ? probe : "camera", style.vertexShader);
}

std::optional<std::string> fragmentShaderName(const LayerStyle& style, std::optional<CubeMapMode> faces) {
    if (!style.fragmentShader) return std::nullopt;
    return fmt::format("{}-{}.frag", faces ? "face" : "camera", *style.fragmentShader);
}

bool mayCover(const shader::Material& material) {
    const bool thinGlass = material.transmission > 0.0F && (material.flags & shader::materialVolume) == 0;
    return (material.flags & shader::materialBlend) != 0 && !thinGlass && material.baseColor.a >= 1.0F;
}

bool mayFill(Layer layer, const PackedScene& packed) {
    if (layer != Layer::CutOut && layer != Layer::Blended) return true;
    return std::ranges::any_of(packed.materials.materials, [&](const shader::Material& material) {
        if (layer == Layer::Blended) return (material.flags & shader::materialDims) != 0;
        return (material.flags & shader::materialMask) != 0 || mayCover(material);
    });
}

}  // namespace raygauge
