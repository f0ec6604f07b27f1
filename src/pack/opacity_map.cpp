#include "pack/opacity_map.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace raygauge {
namespace {

float shareSeen(const OpacityMap& map, float alpha) {
    if (!map.cutoff) return alpha;
    return alpha >= *map.cutoff ? 1.0F : 0.0F;
}

float alphaOf(glm::u8vec4 texel) {
    return static_cast<float>(texel.a) / 255.0F;
}

/// `point` counts texels from the image's corner.
float alphaAt(const Image8& image, const glm::dvec2& point, Filter filter) {
    const auto texel = [&](const glm::dvec2& at) {
        const glm::uvec2 inside(glm::clamp(at, glm::dvec2(0.0), glm::dvec2(image.width - 1, image.height - 1)));
        return alphaOf(image.at(inside.x, inside.y));
    };
    if (filter == Filter::Nearest) return texel(point);
    const glm::dvec2 first = glm::floor(point - 0.5);
    const glm::vec2 blend(point - 0.5 - first);
    const auto row = [&](double y) { return glm::mix(texel({first.x, y}), texel({first.x + 1, y}), blend.x); };
    return glm::mix(row(first.y), row(first.y + 1), blend.y);
}

}  // namespace

std::optional<OpacityMap> opacityMapOver(const Material& material, const Texture& texture) {
    const std::optional<Texture>& base = material.baseColorTexture;
    if (material.alphaMode == AlphaMode::Opaque || !base || material.baseColor.a == 0.0F) return std::nullopt;
    const bool aligned = base->uvSet == texture.uvSet && base->transform == texture.transform &&
                         base->sampler.wrapU == texture.sampler.wrapU && base->sampler.wrapV == texture.sampler.wrapV;
    if (!aligned) return std::nullopt;
    OpacityMap map{.image = base->image, .filter = base->sampler.magnify};
    if (material.alphaMode == AlphaMode::Mask) map.cutoff = material.alphaCutoff / material.baseColor.a;
    return map;
}

bool varies(const OpacityMap& map, const Image8& image) {
    const auto [least, most] = std::ranges::minmax(image.pixels, {}, [](glm::u8vec4 texel) { return texel.a; });
    return shareSeen(map, alphaOf(least)) != shareSeen(map, alphaOf(most));
}

TexelVisibility visibilityUnder(const OpacityMap& map, const Image8& image, uint32_t width, uint32_t height) {
    TexelVisibility visibility(width, height);
    if (width == image.width && height == image.height) {
        std::ranges::transform(image.pixels, visibility.pixels.begin(),
                               [&](glm::u8vec4 texel) { return shareSeen(map, alphaOf(texel)); });
        return visibility;
    }
    // Enough taps in each texel to miss none of the map's.
    const glm::dvec2 scale = glm::dvec2(image.width, image.height) / glm::dvec2(width, height);
    const glm::uvec2 taps(glm::ceil(scale));
    for (uint32_t y = 0; y < height * taps.y; ++y) {
        for (uint32_t x = 0; x < width * taps.x; ++x) {
            const float alpha = alphaAt(image, (glm::dvec2(x, y) + 0.5) * scale / glm::dvec2(taps), map.filter);
            visibility.at(x / taps.x, y / taps.y) += shareSeen(map, alpha) / static_cast<float>(taps.x * taps.y);
        }
    }
    return visibility;
}

}  // namespace raygauge
