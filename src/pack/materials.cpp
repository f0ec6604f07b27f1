#include <algorithm>
#include <glm/exponential.hpp>
#include <map>

#include "base/parallel.hpp"
#include "pack/mips.hpp"
#include "pack/opacity_map.hpp"
#include "pack/packed_scene.hpp"
#include "scene/compressed_image.hpp"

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

/// All that a mip chain's texels depend on. Textures that agree in it share one chain.
struct ChainRecipe {
    uint32_t image = 0;
    bool srgb = false;
    std::optional<OpacityMap> opacity;
    AlphaChannel alpha = AlphaChannel::Data;
    bool compressed = false;

    auto operator<=>(const ChainRecipe&) const = default;
};

MipChain buildChain(const Scene& scene, const ChainRecipe& recipe) {
    const Image8& image = scene.images[recipe.image];
    MipChain chain{.image = recipe.image, .srgb = recipe.srgb};
    if (recipe.compressed) {
        chain.compressed = scene.compressedImages[recipe.image];
        return chain;
    }
    if (!recipe.opacity) {
        chain.smallerLevels = smallerMipLevels(image, recipe.srgb);
        return chain;
    }
    const Image8& opacityImage = scene.images[recipe.opacity->image];
    std::vector<Image8> levels = dilatedMipLevels(
        image, recipe.srgb, visibilityUnder(*recipe.opacity, opacityImage, image.width, image.height), recipe.alpha);
    chain.dilated = std::move(levels.front());
    levels.erase(levels.begin());
    chain.smallerLevels = std::move(levels);
    return chain;
}

/// Collects the distinct mip chains and textures that the materials' slots ask for.
class TexturePacker {
public:
    explicit TexturePacker(const Scene& scene) : scene_(&scene), compressed_(scene.images.size()) {
        parallelFor(std::min(scene.images.size(), scene.compressedImages.size()), [&](size_t image) {
            const CompressedImage* compressed = scene.compressedImages[image].get();
            if (compressed != nullptr && compressed->matches(scene.images[image])) compressed_[image] = compressed;
        });
    }

    shader::TextureSlot pack(const Material& material, const Texture& texture, const SlotSource& source) {
        const uint32_t chain = chainFor(material, texture, source);
        const auto known = std::ranges::find_if(textures_, [&](const PackedTexture& other) {
            return other.chain == chain && other.sampler == texture.sampler;
        });
        const auto index = static_cast<uint32_t>(known - textures_.begin());
        if (known == textures_.end()) textures_.push_back({chain, texture.sampler});
        const glm::mat3x2& transform = texture.transform;
        return {.linear = {transform[0], transform[1]}, .offset = transform[2], .index = index, .uvSet = texture.uvSet};
    }

    void buildInto(PackedMaterials& out) && {
        out.textures = std::move(textures_);
        out.chains.resize(recipes_.size());
        parallelFor(recipes_.size(), [&](size_t index) { out.chains[index] = buildChain(*scene_, recipes_[index]); });
    }

private:
    uint32_t chainFor(const Material& material, const Texture& texture, const SlotSource& source) {
        ChainRecipe recipe{.image = texture.image, .srgb = source.srgb};
        if (staysCompressed(texture)) {
            recipe.compressed = true;
        } else if (const std::optional<OpacityMap> map = opacityMapOver(material, texture); map && matters(*map)) {
            recipe.opacity = map;
            if (texture.image == map->image) recipe.alpha = AlphaChannel::Opacity;
        }
        const auto [known, isNew] = chainOfRecipe_.try_emplace(recipe, recipes_.size());
        if (isNew) recipes_.push_back(recipe);
        return known->second;
    }

    /// Blocks are drawn as they would ship. Only missing mips are worth decompressing for, as the image would shimmer.
    [[nodiscard]] bool staysCompressed(const Texture& texture) const {
        const CompressedImage* compressed = compressed_[texture.image];
        return compressed != nullptr && (compressed->levelCount() > 1 || !texture.sampler.mip);
    }

    bool matters(const OpacityMap& map) {
        const auto [known, isNew] = mapVaries_.try_emplace(map);
        if (isNew) known->second = varies(map, scene_->images[map.image]);
        return known->second;
    }

    const Scene* scene_;
    std::vector<const CompressedImage*> compressed_;  // by image; null if there is none, or it is out of date
    std::vector<ChainRecipe> recipes_;
    std::vector<PackedTexture> textures_;
    std::map<ChainRecipe, uint32_t> chainOfRecipe_;
    std::map<OpacityMap, bool> mapVaries_;
};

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
    TexturePacker textures(scene);
    for (const Material& material : scene.materials) {
        shader::Material packed = packFactors(material);
        for (const SlotSource& source : slotSources) {
            const std::optional<Texture>& texture = material.*source.texture;
            out.slots.push_back(texture ? textures.pack(material, *texture, source) : shader::TextureSlot{});
            if (texture) packed.flags |= 1U << source.slot;
        }
        out.materials.push_back(packed);
    }
    std::move(textures).buildInto(out);
    return out;
}

}  // namespace raygauge
