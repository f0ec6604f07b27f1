#pragma once

#include <vector>

#include "raygauge/image.hpp"

namespace raygauge {

/// How much of each texel of an image is ever seen, from 0 to 1.
using TexelVisibility = Raster<float>;

/// Every level below this one, down to 1x1, averaged in linear light. Made here, so that all drivers get the same.
[[nodiscard]] std::vector<Image8> smallerMipLevels(const Image8& image, bool srgb);

/// What an image's fourth channel holds. Opacity is averaged as it is; data is treated like the colours.
enum class AlphaChannel : uint8_t { Opacity, Data };

/// All levels, the full size too, of an image of which parts are never seen. Averages are weighted by visibility, and
/// unseen texels take the colour of the nearest seen ones, so that no filter can pick up what was stored in them.
[[nodiscard]] std::vector<Image8> dilatedMipLevels(const Image8& image, bool srgb, TexelVisibility visibility,
                                                   AlphaChannel alpha);

}  // namespace raygauge
