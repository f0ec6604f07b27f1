#pragma once

#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace raygauge {

/// XYZ is relative to the D65 white throughout, so that white is (1, 1, 1) in both spaces.
struct ColorSpace {
    // NOLINTNEXTLINE(modernize-use-std-numbers): the first is near log10(e) by chance
    glm::mat3 xyzFromRgb{0.433891F, 0.212639F, 0.017750F, 0.376223F, 0.715169F,
                         0.109448F, 0.189886F, 0.072192F, 0.872802F};
    glm::mat3 rgbFromXyz = glm::inverse(xyzFromRgb);

    /// CIELAB with its chroma scaled by lightness, since colours are harder to tell apart in the dark.
    [[nodiscard]] glm::vec3 huntLab(const glm::vec3& rgb) const {
        const auto compress = [](float value) {
            constexpr float knee = 6.0F / 29;
            // pow is faster than cbrt.
            return value > knee * knee * knee ? std::pow(value, 1.0F / 3) : value / (3 * knee * knee) + 4.0F / 29;
        };
        const glm::vec3 xyz = xyzFromRgb * rgb;
        const float y = compress(xyz.y);
        const float lightness = 116 * y - 16;
        return {lightness, lightness * 5 * (compress(xyz.x) - y), lightness * 2 * (y - compress(xyz.z))};
    }
};

}  // namespace raygauge
