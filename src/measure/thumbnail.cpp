#include "measure/thumbnail.hpp"

#include <algorithm>
#include <glm/vec2.hpp>

namespace raygauge {

Image thumbnailOf(const Image& image, uint32_t longestSide) {
    const uint32_t factor = (std::max(image.width, image.height) + longestSide - 1) / longestSide;
    const glm::uvec2 block(std::min(factor, image.width), std::min(factor, image.height));
    Image small(image.width / block.x, image.height / block.y);
    for (uint32_t y = 0; y < small.height * block.y; ++y) {
        for (uint32_t x = 0; x < small.width * block.x; ++x)
            small.at(x / block.x, y / block.y) += image.at(x, y) / static_cast<float>(block.x * block.y);
    }
    return small;
}

}  // namespace raygauge
