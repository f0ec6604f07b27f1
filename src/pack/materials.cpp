#include <algorithm>
#include <glm/exponential.hpp>

#include "base/parallel.hpp"
#include "pack/mips.hpp"
#include "pack/packed_scene.hpp"

namespace raygauge {
namespace {

struct SlotSource {
    uint32_t slot;
    std::optional<Texture> Material::* texture;
    bool srgb;
};

constexpr std::array<SlotSource, shader::slotCount> slotSources{{
    {shader::slotBaseColor, &Material::baseColorTexture, true},
    {shader::slotMetallicRoughness, &Material::metallicRoughnessTexture, false},
    {shader::slotNormal, &Material::normalTexture, false},
    {shader::slotOcclusion, &Material::occlusionTexture, false},
    {shader::slotEmission, &Material::emissionTexture, true},
    {shader::slotSpecular, &Material::specularTexture, false},
    {shader::slotSpecularColor, &Material::specularColorTexture, true},
    {shader::slotTransmission, &Material::transmissionTexture, false},
}};

template <typename Item, typename Equal>
uint32_t findOrAdd(std::vector<Item>& items, Item item, Equal equal) {
    const auto index = static_cast<uint32_t>(std::ranges::find_if(items, equal) - items.begin());
    if (index == items.size()) items.push_back(std::move(item));
    return index;
}

shader::TextureSlot packSlot(PackedMaterials& out, const Texture& texture, bool srgb) {
    const uint32_t chain = findOrAdd(out.chains, {.image = texture.image, .srgb = srgb}, [&](const MipChain& other) {
        return other.image == texture.image && other.srgb == srgb;
    });
    const uint32_t index = findOrAdd(out.textures, {chain, texture.sampler}, [&](const PackedTexture& other) {
        return other.chain == chain && other.sampler == texture.sampler;
    });
    const glm::mat3x2& transform = texture.transform;
    return {.linear = {transform[0], transform[1]}, .offset = transform[2], .index = index, .uvSet = texture.uvSet};
}

shader::Material packFactors(const Material& material) {
    const float amplitude = (material.ior - 1.0F) / (material.ior + 1.0F);
    const auto flag = [](bool holds, uint32_t bit) { return holds ? bit : 0U; };
    return {
        .baseColor = material.baseColor,
        .emission = material.emission,
        .flags = flag(material.alphaMode == AlphaMode::Mask, shader::materialMask) |
                 flag(material.alphaMode == AlphaMode::Blend, shader::materialBlend) |
                 flag(dimsShadows(material), shader::materialDims) | flag(material.volume, shader::materialVolume) |
                 flag(material.unlit, shader::materialUnlit) | flag(material.doubleSided, shader::materialDoubleSided),
        .dielectricF0 = amplitude * amplitude * material.specularColor,
        .specular = material.specular,
        .metallic = material.metallic,
        .roughness = material.roughness,
        .normalScale = material.normalScale,
        .occlusionStrength = material.occlusionStrength,
        .absorption =
            -glm::log(glm::max(material.attenuationColor, 1e-6F)) / std::max(material.attenuationDistance, 1e-9F),
        .ior = std::max(material.ior, 1.0F),
        .transmission = material.transmission,
        .alphaCutoff = material.alphaCutoff,
    };
}

}  // namespace

bool dimsShadows(const Material& material) {
    return material.alphaMode == AlphaMode::Blend || (material.transmission > 0.0F && !material.volume);
}

uint32_t triangleClass(const Material& material) {
    const bool alpha = material.alphaMode == AlphaMode::Mask || dimsShadows(material);
    return (alpha ? shader::triangleAlpha : 0U) | (material.doubleSided ? shader::triangleDoubleSided : 0U);
}

PackedMaterials packMaterials(const Scene& scene) {
    PackedMaterials out;
    for (const Material& material : scene.materials) {
        shader::Material packed = packFactors(material);
        for (const SlotSource& source : slotSources) {
            const std::optional<Texture>& texture = material.*source.texture;
            out.slots.push_back(texture ? packSlot(out, *texture, source.srgb) : shader::TextureSlot{});
            if (texture) packed.flags |= 1U << source.slot;
        }
        out.materials.push_back(packed);
    }
    parallelFor(out.chains.size(), [&](size_t index) {
        MipChain& chain = out.chains[index];
        chain.smallerLevels = smallerMipLevels(scene.images[chain.image], chain.srgb);
    });
    return out;
}

}  // namespace raygauge
