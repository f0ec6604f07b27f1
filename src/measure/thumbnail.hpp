#pragma once

#include "raygauge/image.hpp"

namespace raygauge {

/// Smaller by a whole factor, so that each pixel is the mean of a block.
[[nodiscard]] Image thumbnailOf(const Image& image, uint32_t longestSide);

}  // namespace raygauge
