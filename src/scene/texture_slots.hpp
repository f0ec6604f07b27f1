#pragma once

#include <array>
#include <string_view>

#include "raygauge/material.hpp"

namespace raygauge {

struct TextureSlot {
    std::string_view name;
    std::optional<Texture> Material::* member;
};

inline constexpr std::array<TextureSlot, 8> textureSlots{{
    {"baseColorTexture", &Material::baseColorTexture},
    {"metallicRoughnessTexture", &Material::metallicRoughnessTexture},
    {"normalTexture", &Material::normalTexture},
    {"occlusionTexture", &Material::occlusionTexture},
    {"emissionTexture", &Material::emissionTexture},
    {"specularTexture", &Material::specularTexture},
    {"specularColorTexture", &Material::specularColorTexture},
    {"transmissionTexture", &Material::transmissionTexture},
}};

}  // namespace raygauge
