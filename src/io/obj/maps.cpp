#include "io/obj/maps.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace raygauge::obj {
namespace {

uint8_t greyOf(const glm::u8vec4& pixel) {
    return static_cast<uint8_t>((pixel.r + pixel.g + pixel.b) / 3);
}

/// Calls combine on the two images' pixels at each place. A null image is white.
template <typename Combine>
Image8 merged(const Image8* first, const Image8* second, const Combine& combine) {
    const Image8 white(1, 1, glm::u8vec4(255));
    const Image8& a = first != nullptr ? *first : white;
    const Image8& b = second != nullptr ? *second : white;
    Image8 result = a.pixels.size() >= b.pixels.size() ? a : b;
    for (uint32_t y = 0; y < result.height; ++y) {
        for (uint32_t x = 0; x < result.width; ++x) {
            const auto sample = [&](const Image8& image) {
                return image.at(x * image.width / result.width, y * image.height / result.height);
            };
            result.at(x, y) = combine(sample(a), sample(b));
        }
    }
    return result;
}

/// A normal map points mostly along Z, so it is far more blue than red or green.
bool isNormalMap(const Image8& image) {
    constexpr int64_t leastExcess = 32;
    int64_t excess = 0;
    for (const glm::u8vec4& pixel : image.pixels) excess += pixel.b - std::max(pixel.r, pixel.g);
    return excess > leastExcess * static_cast<int64_t>(image.pixels.size());
}

}  // namespace

Image8 withMask(const Image8* color, const Image8& mask) {
    const bool hasAlpha = std::ranges::any_of(mask.pixels, [](const glm::u8vec4& pixel) { return pixel.a < 255; });
    const bool ownMask = color == &mask;  // exporters name the colour map twice, whether or not it has alpha
    return merged(color, &mask, [&](glm::u8vec4 pixel, const glm::u8vec4& opacity) {
        pixel.a = hasAlpha || ownMask ? opacity.a : greyOf(opacity);
        return pixel;
    });
}

Image8 normalMapFrom(const Image8& bump) {
    if (isNormalMap(bump)) return bump;
    constexpr float texelsOfRelief = 4.0F;  // from black to white
    const auto height = [&](uint32_t x, uint32_t y) {
        return static_cast<float>(greyOf(bump.at(x % bump.width, y % bump.height))) / 255 * texelsOfRelief;
    };
    Image8 normals(bump.width, bump.height);
    for (uint32_t y = 0; y < bump.height; ++y) {
        for (uint32_t x = 0; x < bump.width; ++x) {
            const float riseRight = (height(x + 1, y) - height(x + bump.width - 1, y)) / 2;
            const float riseUp = (height(x, y + bump.height - 1) - height(x, y + 1)) / 2;
            const glm::vec3 normal = glm::normalize(glm::vec3(-riseRight, -riseUp, 1.0F));
            normals.at(x, y) = glm::u8vec4(normal * 127.5F + 128.0F, 255);
        }
    }
    return normals;
}

Image8 packMetallicRoughness(const Image8* roughness, bool isGloss, const Image8* metallic) {
    return merged(roughness, metallic, [&](const glm::u8vec4& rough, const glm::u8vec4& metal) {
        return glm::u8vec4(255, isGloss ? 255 - greyOf(rough) : greyOf(rough), greyOf(metal), 255);
    });
}

}  // namespace raygauge::obj
