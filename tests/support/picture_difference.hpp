#pragma once

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "raygauge/image.hpp"

namespace raygauge::test {

/// The number of pixels in which a channel of two pictures of one size differs by more than this.
inline size_t pixelsThatDiffer(const Image& a, const Image& b, float tolerance = 0.0F) {
    size_t count = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) {
        const glm::vec3 difference(glm::abs(a.pixels[i] - b.pixels.at(i)));
        if (!glm::all(glm::lessThanEqual(difference, glm::vec3(tolerance)))) ++count;
    }
    return count;
}

}  // namespace raygauge::test
