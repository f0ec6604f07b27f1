#include "io/gltf/materials.hpp"

#include <set>

#include "io/gltf/uri.hpp"
#include "io/ktx2/transcoder.hpp"
#include "scene/texture_slots.hpp"
#include "scene/validate.hpp"

namespace raygauge::gltf {
namespace {

/// Exporters overshoot, as in a roughness of 1.0000001.
template <typename Value>
Value saturate(const Value& value) {
    return glm::clamp(value, 0.0F, 1.0F);
}

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

Sampler samplerOf(const tinygltf::Sampler& source) {
    Sampler sampler{.wrapU = wrapOf(source.wrapS), .wrapV = wrapOf(source.wrapT)};
    if (source.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) sampler.magnify = Filter::Nearest;
    const auto minify = [&](Filter texel, std::optional<Filter> mip) {
        sampler.minify = texel;
        sampler.mip = mip;
        return sampler;
    };
    switch (source.minFilter) {
        case TINYGLTF_TEXTURE_FILTER_NEAREST: return minify(Filter::Nearest, std::nullopt);
        case TINYGLTF_TEXTURE_FILTER_LINEAR: return minify(Filter::Linear, std::nullopt);
        case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST: return minify(Filter::Nearest, Filter::Nearest);
        case TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST: return minify(Filter::Linear, Filter::Nearest);
        case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR: return minify(Filter::Nearest, Filter::Linear);
        default: return minify(Filter::Linear, Filter::Linear);
    }
}

glm::mat3x2 uvTransformOf(const Property& source) {
    const glm::vec2 scale = source["scale"].vector(glm::vec2(1.0F));
    const float angle = source["rotation"].number(0.0F);
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    return {glm::vec2(cosine, -sine) * scale.x, glm::vec2(sine, cosine) * scale.y,
            source["offset"].vector(glm::vec2(0.0F))};
}

AlphaMode alphaModeOf(const std::string& name) {
    if (name == "MASK") return AlphaMode::Mask;
    return name == "BLEND" ? AlphaMode::Blend : AlphaMode::Opaque;
}

Image8 roughnessFromGlossiness(Image8 image, float factor) {
    for (glm::u8vec4& pixel : image.pixels)
        pixel = {255, 255 - std::lround(factor * static_cast<float>(pixel.a)), 255, 255};
    return image;
}

}  // namespace

MaterialReader::Converted MaterialReader::get(int fileIndex) {
    if (const auto found = converted_.find(fileIndex); found != converted_.end()) return found->second;
    Converted converted{.index = static_cast<uint32_t>(materials_.size())};
    Material material{.metallic = 1.0F};
    if (fileIndex >= 0) {
        const auto index = static_cast<size_t>(fileIndex);
        const tinygltf::Material& source = document_->model.materials[index];
        material = within(Element{"materials", index, source.name}, [&] { return convert(source); });
        converted.uvSets = assignUvSets(material);
    }
    materials_.push_back(std::move(material));
    return converted_[fileIndex] = converted;
}

void MaterialReader::moveInto(Scene& scene) && {
    scene.materials = std::move(materials_);
    std::move(queue_).decodeInto(scene);
    if (decompressedImages_.empty()) return;
    (*warn_)(fmt::format("KTX2 images without mips are decompressed to make them, and timed as RGBA8; images: {}",
                         decompressedImages_.size()));
}

Material MaterialReader::convert(const tinygltf::Material& source) {
    Material material{.name = source.name,
                      .emission = glm::max(glm::make_vec3(source.emissiveFactor.data()), 0.0),
                      .normalScale = static_cast<float>(source.normalTexture.scale),
                      .occlusionStrength = saturate(static_cast<float>(source.occlusionTexture.strength)),
                      .alphaMode = alphaModeOf(source.alphaMode),
                      .alphaCutoff = std::max(static_cast<float>(source.alphaCutoff), 0.0F),
                      .doubleSided = source.doubleSided,
                      .unlit = source.extensions.contains("KHR_materials_unlit")};
    if (const Property glossy{source.extensions, "KHR_materials_pbrSpecularGlossiness"}) {
        readSpecularGlossiness(glossy, material);
    } else {
        const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
        material.baseColor = saturate(glm::vec4(glm::make_vec4(pbr.baseColorFactor.data())));
        material.metallic = saturate(static_cast<float>(pbr.metallicFactor));
        material.roughness = saturate(static_cast<float>(pbr.roughnessFactor));
        material.baseColorTexture = texture(pbr.baseColorTexture);
        material.metallicRoughnessTexture = texture(pbr.metallicRoughnessTexture);
    }
    material.normalTexture = texture(source.normalTexture);
    material.occlusionTexture = texture(source.occlusionTexture);
    material.emissionTexture = texture(source.emissiveTexture);
    // The texture says which parts glow. If its file is missing, none should, rather than all.
    if (source.emissiveTexture.index >= 0 && !material.emissionTexture) material.emission = glm::vec3(0.0F);
    readExtensions(source.extensions, material);
    return material;
}

void MaterialReader::readExtensions(const tinygltf::ExtensionMap& extensions, Material& material) {
    const Property emissive(extensions, "KHR_materials_emissive_strength");
    material.emission *= std::max(emissive["emissiveStrength"].number(1.0F), 0.0F);

    constexpr float fullyReflective = 10'000.0F;  // the extension writes an infinite index as 0
    const float ior = Property(extensions, "KHR_materials_ior")["ior"].number(material.ior);
    material.ior = ior == 0.0F ? fullyReflective : std::clamp(ior, 1.0F, fullyReflective);

    if (const Property specular{extensions, "KHR_materials_specular"}) {
        material.specular = saturate(specular["specularFactor"].number(1.0F));
        material.specularColor = glm::max(specular["specularColorFactor"].vector(glm::vec3(1.0F)), 0.0F);
        material.specularTexture = texture(specular["specularTexture"]);
        material.specularColorTexture = texture(specular["specularColorTexture"]);
    }

    const Property transmission(extensions, "KHR_materials_transmission");
    material.transmission = saturate(transmission["transmissionFactor"].number(0.0F));
    material.transmissionTexture = texture(transmission["transmissionTexture"]);

    const Property volume(extensions, "KHR_materials_volume");
    material.volume = volume["thicknessFactor"].number(0.0F) > 0.0F;
    material.attenuationColor = saturate(volume["attenuationColor"].vector(glm::vec3(1.0F)));
    const float distance = volume["attenuationDistance"].number(0.0F);
    if (distance > 0.0F && isSane(distance)) material.attenuationDistance = distance;
}

/// Specular-glossiness states the reflectance at normal incidence. A dielectric has the same BRDF if its specular
/// colour scales its own reflectance of 0.04 to that.
void MaterialReader::readSpecularGlossiness(const Property& source, Material& material) {
    constexpr float dielectricReflectance = 0.04F;
    const float glossiness = saturate(source["glossinessFactor"].number(1.0F));
    material.baseColor = saturate(source["diffuseFactor"].vector(glm::vec4(1.0F)));
    material.baseColorTexture = texture(source["diffuseTexture"]);
    material.specularColor = saturate(source["specularFactor"].vector(glm::vec3(1.0F))) / dielectricReflectance;
    material.specularColorTexture = texture(source["specularGlossinessTexture"]);
    material.roughness = 1.0F - glossiness;
    if (!material.specularColorTexture) return;

    Texture roughness = *material.specularColorTexture;
    const auto [derived, isNew] = roughnessImages_.try_emplace({roughness.image, glossiness});
    if (isNew) {
        derived->second = queue_.derive(roughness.image, [from = roughness.image, glossiness](const auto& images) {
            return roughnessFromGlossiness(images[from], glossiness);
        });
    }
    roughness.image = derived->second;
    material.metallicRoughnessTexture = roughness;
    material.roughness = 1.0F;
}

/// A material may use any two of the file's UV sets. They become its sets 0 and 1.
UvSets MaterialReader::assignUvSets(Material& material) const {
    std::set<size_t> used;
    for (const TextureSlot& slot : textureSlots) {
        if (const auto& map = material.*slot.member) used.insert(map->uvSet);
    }
    if (used.empty() || *used.rbegin() < 2) return {0, 1};

    const UvSets sets{*used.begin(), used.size() > 1 ? *std::next(used.begin()) : 0};
    for (const TextureSlot& slot : textureSlots) {
        std::optional<Texture>& map = material.*slot.member;
        if (!map) continue;
        if (map->uvSet == sets[0] || map->uvSet == sets[1]) {
            map->uvSet = map->uvSet == sets[0] ? 0 : 1;
        } else {
            (*warn_)(
                fmt::format("material \"{}\" uses over two UV sets, so its {} is left out", material.name, slot.name));
            map.reset();
        }
    }
    return sets;
}

template <typename TextureInfo>
std::optional<Texture> MaterialReader::texture(const TextureInfo& info) {
    if (info.index < 0) return std::nullopt;
    return texture(static_cast<size_t>(info.index), static_cast<size_t>(info.texCoord),
                   Property(info.extensions, "KHR_texture_transform"));
}

std::optional<Texture> MaterialReader::texture(const Property& info) {
    if (!info) return std::nullopt;
    return texture(info["index"].integer(), info["texCoord"].integer(), info["extensions"]["KHR_texture_transform"]);
}

std::optional<Texture> MaterialReader::texture(size_t index, size_t uvSet, const Property& transform) {
    const tinygltf::Texture& source = document_->model.textures[index];
    const std::optional<uint32_t> queued = imageOf(source);
    if (!queued) return std::nullopt;
    const auto& samplers = document_->model.samplers;
    const Sampler sampler = source.sampler >= 0 ? samplerOf(samplers[static_cast<size_t>(source.sampler)]) : Sampler{};
    if (sampler.mip && queue_.lacksCompressedMips(*queued)) decompressedImages_.insert(*queued);
    return Texture{.image = *queued,
                   .sampler = sampler,
                   .uvSet = static_cast<uint32_t>(transform["texCoord"].integer(uvSet)),
                   .transform = uvTransformOf(transform)};
}

/// KTX2 comes first, since it is what a phone would load. An image in another format is its fallback.
std::optional<uint32_t> MaterialReader::imageOf(const tinygltf::Texture& texture) {
    const Property compressed = Property(texture.extensions, "KHR_texture_basisu")["source"];
    const Property webp = Property(texture.extensions, "EXT_texture_webp")["source"];
    if (!webp && texture.source < 0) return compressed ? image(compressed.integer()) : std::nullopt;
    if (compressed && ktx2::canTranscode) {
        if (const auto queued = image(compressed.integer(), "its fallback is used")) return queued;
    }
    return image(webp.integer(static_cast<size_t>(texture.source)));
}

std::optional<uint32_t> MaterialReader::image(size_t fileIndex, std::string_view ifMissing) {
    const auto [queued, isNew] = queuedImages_.try_emplace(fileIndex);
    if (!isNew) return queued->second;
    const std::string& uri = document_->images[fileIndex].uri;
    const std::string place = Element{"images", fileIndex, isDataUri(uri) ? "" : percentDecoded(uri)}();
    within(place, [&, &index = queued->second] {
        if (auto bytes = storage_->image(fileIndex)) index = queue_.add(place, std::move(*bytes));
    });
    if (!queued->second) (*warn_)(fmt::format("{}: the file is missing, so {}", place, ifMissing));
    return queued->second;
}

}  // namespace raygauge::gltf
