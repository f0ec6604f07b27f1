#include "base/angles.hpp"
#include "scene/texture_slots.hpp"
#include "scene/validate.hpp"

namespace raygauge {
namespace {

constexpr auto unbounded = static_cast<float>(limits::magnitude);

void requireBetween(float value, float low, float high, std::string_view what) {
    require(value >= low && value <= high, "{} is {}; it must be from {:g} to {:g}", what, value, low, high);
}

template <glm::length_t Size>
void requireBetween(const glm::vec<Size, float>& value, float low, float high, std::string_view what) {
    for (glm::length_t i = 0; i < Size; ++i) requireBetween(value[i], low, high, what);
}

void requirePositive(float value, std::string_view what) {
    require(value > 0 && value <= unbounded, "{} is {}; it must be above 0 and at most {:g}", what, value, unbounded);
}

template <typename Pixel>
void validateSize(const Raster<Pixel>& image) {
    require(image.width > 0 && image.height > 0, "the image is empty");
    requireAtMost(std::max(image.width, image.height), limits::imageSide, "pixels a side");
    require(image.pixels.size() == size_t{image.width} * image.height, "a {}x{} image has {} pixels", image.width,
            image.height, image.pixels.size());
}

void validateRadiance(const Image& image) {
    validateSize(image);
    for (const glm::vec4& pixel : image.pixels) requireBetween(glm::vec3(pixel), 0, unbounded, "a pixel's radiance");
}

void validate(const Texture& texture, size_t imageCount) {
    requireIndex(texture.image, imageCount, "image");
    requireIndex(texture.uvSet, 2, "UV set");
    requireSane(texture.transform, "the transform");
    const Sampler& sampler = texture.sampler;
    require(std::max({sampler.magnify, sampler.minify, sampler.mip.value_or(Filter::Linear)}) <= Filter::Linear &&
                std::max(sampler.wrapU, sampler.wrapV) <= Wrap::Clamp,
            "the sampler has an unknown mode");
}

void validate(const Material& material, size_t imageCount) {
    requireBetween(material.baseColor, 0, 1, "baseColor");
    requireBetween(material.metallic, 0, 1, "metallic");
    requireBetween(material.roughness, 0, 1, "roughness");
    requireBetween(material.emission, 0, unbounded, "emission");
    requireSane(material.normalScale, "normalScale");
    requireBetween(material.occlusionStrength, 0, 1, "occlusionStrength");
    requireBetween(material.specular, 0, 1, "specular");
    requireBetween(material.specularColor, 0, unbounded, "specularColor");
    requireBetween(material.ior, 1, unbounded, "ior");
    requireBetween(material.transmission, 0, 1, "transmission");
    requireBetween(material.attenuationColor, 0, 1, "attenuationColor");
    require(material.attenuationDistance > 0, "attenuationDistance is {}; it must be above 0",
            material.attenuationDistance);
    require(material.alphaMode <= AlphaMode::Blend, "the alpha mode is unknown");
    requireBetween(material.alphaCutoff, 0, unbounded, "alphaCutoff");
    for (const auto& [name, member] : textureSlots) {
        if (const auto& texture = material.*member) within(name, [&] { validate(*texture, imageCount); });
    }
}

}  // namespace

void validate(const Light& light) {
    require(light.type <= LightType::Directional, "the type is unknown");
    requireBetween(light.color, 0, unbounded, "color");
    requireBetween(light.intensity, 0, unbounded, "intensity");
    if (light.range) requirePositive(*light.range, "range");
    requireBetween(light.outerConeAngle, 0, pi / 2, "outerConeAngle");
    requireBetween(light.innerConeAngle, 0, light.outerConeAngle, "innerConeAngle");
    if (light.radius) requireBetween(*light.radius, 0, unbounded, "radius");
}

void validate(const Softness& softness) {
    requireBetween(softness.lightRadius, 0, unbounded, "the light radius");
    requireBetween(softness.sunAngle, 0, maxSunAngle, "the sun angle");
    requireBetween(softness.occlusionRadius, 0, std::numeric_limits<float>::infinity(), "the occlusion radius");
}

void validate(const Camera& camera) {
    if (const auto* perspective = std::get_if<Perspective>(&camera.projection)) {
        const float fov = perspective->verticalFov;
        require(fov > 0 && fov < pi, "the field of view is {} radians; it must be between 0 and pi", fov);
        requirePositive(camera.nearPlane, "the near plane");
    } else {
        requirePositive(std::get<Orthographic>(camera.projection).halfHeight, "the half height");
        requireBetween(camera.nearPlane, 0, unbounded, "the near plane");
    }
}

void validate(const Sky& sky) {
    if (const auto* uniform = std::get_if<UniformSky>(&sky)) {
        requireBetween(uniform->radiance, 0, unbounded, "radiance");
    } else if (const auto* panorama = std::get_if<PanoramaSky>(&sky)) {
        validateRadiance(panorama->radiance);
    } else if (const auto* cube = std::get_if<CubeSky>(&sky)) {
        const uint32_t side = cube->faces[0].width;
        for (const Image& face : cube->faces) {
            require(face.width == side && face.height == side, "a face is {}x{}; all six must be {}x{}", face.width,
                    face.height, side, side);
            validateRadiance(face);
        }
    }
}

void validateMaterialsAndImages(const Scene& scene) {
    requireAtMost(scene.materials.size(), limits::materials, "materials");
    requireAtMost(scene.images.size(), limits::images, "images");
    uint64_t texels = 0;
    checkEach(scene.images, "images", [&](const Image8& image, size_t) {
        validateSize(image);
        texels += image.pixels.size();
    });
    requireAtMost(texels, limits::texels, "texels");
    checkEach(scene.materials, "materials",
              [&](const Material& material, size_t) { validate(material, scene.images.size()); });
}

}  // namespace raygauge
