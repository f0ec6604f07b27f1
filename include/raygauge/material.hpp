#pragma once

#include <cstdint>
#include <glm/mat3x2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <optional>
#include <string>

namespace raygauge {

enum class Filter : uint8_t { Nearest, Linear };
enum class Wrap : uint8_t { Repeat, Mirror, Clamp };

struct Sampler {
    Filter magnify = Filter::Linear;
    Filter minify = Filter::Linear;
    std::optional<Filter> mip = Filter::Linear;  ///< None reads the full-size image only.
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;

    bool operator==(const Sampler&) const = default;
};

struct Texture {
    uint32_t image = 0;  ///< Index into Scene::images. The slot decides whether it holds sRGB or linear values.
    Sampler sampler;
    uint32_t uvSet = 0;           ///< 0 or 1.
    glm::mat3x2 transform{1.0F};  ///< Applied to (u, v, 1). The origin is the image's top left.
};

enum class AlphaMode : uint8_t { Opaque, Mask, Blend };

/// A glTF metallic-roughness material. Each texture multiplies its factor, from the channels that glTF names.
struct Material {
    std::string name;
    glm::vec4 baseColor{1.0F};
    float metallic = 0.0F;
    float roughness = 1.0F;
    glm::vec3 emission{0.0F};
    float normalScale = 1.0F;
    float occlusionStrength = 1.0F;
    float specular = 1.0F;  ///< 0 makes a dielectric purely Lambertian.
    glm::vec3 specularColor{1.0F};
    float ior = 1.5F;
    float transmission = 0.0F;
    bool volume = false;  ///< The mesh encloses a solid that refracts; otherwise it is a thin wall.
    glm::vec3 attenuationColor{1.0F};
    float attenuationDistance = std::numeric_limits<float>::infinity();
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = false;
    bool unlit = false;

    std::optional<Texture> baseColorTexture;
    std::optional<Texture> metallicRoughnessTexture;
    std::optional<Texture> normalTexture;
    std::optional<Texture> occlusionTexture;
    std::optional<Texture> emissionTexture;
    std::optional<Texture> specularTexture;
    std::optional<Texture> specularColorTexture;
    std::optional<Texture> transmissionTexture;
};

}  // namespace raygauge
