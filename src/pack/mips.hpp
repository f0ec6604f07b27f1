#pragma once

#include <vector>

#include "raygauge/image.hpp"

namespace raygauge {

/// Every level below this one, down to 1x1, averaged in linear light. Made here, so that all drivers get the same.
[[nodiscard]] std::vector<Image8> smallerMipLevels(const Image8& image, bool srgb);

}  // namespace raygauge
