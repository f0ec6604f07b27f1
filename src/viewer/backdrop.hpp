#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <span>

#include "raygauge/image.hpp"

namespace raygauge::viewer {

/// What a window shows behind its widgets. A picture of another size is scaled to the window's height.
struct Backdrop {
    std::span<const Image> sides;  ///< None, one, or the two of a split view.
    uint64_t revision = 0;         ///< Changes whenever the images do, so that they are uploaded once.
    glm::uvec2 size{1};
    uint32_t enlargement = 1;  ///< The images are this many times smaller than `size`, along each axis.
    std::array<float, 2> exposures{};
    float divider = 0.5F;  ///< Where the two sides meet, as a fraction of the window's width.
};

}  // namespace raygauge::viewer
