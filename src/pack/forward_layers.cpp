#include "pack/forward_layers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace raygauge {
namespace {

bool isThinGlass(const shader::Material& material) {
    return material.transmission > 0.0F && (material.flags & shader::materialVolume) == 0;
}

}  // namespace

std::string vertexShaderName(const LayerStyle& style, ForwardTarget target) {
    constexpr std::array prefixes{"camera", "face", "layers"};
    return fmt::format("{}-{}.vert", prefixes.at(static_cast<size_t>(target)), style.vertexShader);
}

std::optional<std::string> fragmentShaderName(const LayerStyle& style, ForwardTarget target) {
    if (!style.fragmentShader) return std::nullopt;
    return fmt::format("{}-{}.frag", target == ForwardTarget::Camera ? "camera" : "face", *style.fragmentShader);
}

bool mayCover(const shader::Material& material) {
    return (material.flags & shader::materialBlend) != 0 && !isThinGlass(material) && material.baseColor.a >= 1.0F;
}

bool hasTintedGlass(const PackedScene& packed) {
    const bool vertexColors = !packed.geometry.extras.empty();
    return std::ranges::any_of(packed.materials.materials, [&](const shader::Material& material) {
        const bool textured = (material.flags & 1U << shader::slotBaseColor) != 0;
        const bool grey = glm::vec3(material.baseColor) == glm::vec3(material.baseColor.r);
        return isThinGlass(material) && (vertexColors || textured || !grey);
    });
}

bool mayFill(Layer layer, const PackedScene& packed) {
    if (layer != Layer::CutOut && layer != Layer::Blended) return true;
    return std::ranges::any_of(packed.materials.materials, [&](const shader::Material& material) {
        if (layer == Layer::Blended) return (material.flags & shader::materialDims) != 0;
        return (material.flags & shader::materialMask) != 0 || mayCover(material);
    });
}

}  // namespace raygauge
