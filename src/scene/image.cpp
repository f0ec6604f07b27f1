#include "raygauge/image.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "base/parallel.hpp"
#include "base/vectors.hpp"
#include "scene/tone_curve.hpp"

namespace raygauge {
namespace {

uint8_t encodeSrgb(float linear) {
    const float encoded = linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
    return static_cast<uint8_t>(std::lround(255 * encoded));
}

/// NaN and negative values show as black, infinity as white.
float displayable(float value) {
    return value > 0.0F ? std::min(value, 1e9F) : 0.0F;
}

}  // namespace

glm::vec3 pbrNeutral(glm::vec3 color) {
    constexpr float haze = 0.04F;
    constexpr float shoulder = 0.8F - haze;
    constexpr float headroom = 1.0F - shoulder;
    constexpr float desaturation = 0.15F;

    const float darkest = std::min({color.r, color.g, color.b});
    color -= darkest < 2 * haze ? darkest - darkest * darkest / (4 * haze) : haze;
    const float peak = largestOf(color);
    if (peak < shoulder) return color;
    const float compressed = 1.0F - headroom * headroom / (peak + headroom - shoulder);
    const float colorfulness = 1.0F / (desaturation * (peak - compressed) + 1.0F);
    return glm::mix(glm::vec3(compressed), color * (compressed / peak), colorfulness);
}

Image8 toneMap(const Image& radiance, float exposure) {
    const float gain = std::exp2(exposure);
    Image8 picture(radiance.width, radiance.height);
    parallelFor(radiance.height, [&](size_t row) {
        for (size_t pixel = row * radiance.width; pixel < (row + 1) * radiance.width; ++pixel) {
            const glm::vec4 exposed = radiance.pixels[pixel] * gain;
            const glm::vec3 color =
                pbrNeutral({displayable(exposed.r), displayable(exposed.g), displayable(exposed.b)});
            picture.pixels[pixel] = {encodeSrgb(color.r), encodeSrgb(color.g), encodeSrgb(color.b), 255};
        }
    });
    return picture;
}

}  // namespace raygauge
