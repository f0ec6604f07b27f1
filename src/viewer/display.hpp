#pragma once

#include "viewer/render_thread.hpp"

// From a picture's values to what the user sees.
namespace raygauge::viewer {

/// A linear colour, from dark blue at 0 through red to pale yellow at 1.
[[nodiscard]] glm::vec3 heatColor(float level);

/// Turns the counts of a debug view into heat colours, on one scale for both sides. Returns the count at the top of the
/// scale, or none if no side holds counts.
std::optional<uint32_t> applyHeatMap(Picture& picture);

/// The exposure to show one side with: 0 for a debug view's colours, and the given one for radiance.
[[nodiscard]] float exposureOf(const Picture& picture, size_t side, float exposure);

/// The exposure that puts an image's 95th percentile just below white. None for a black image.
[[nodiscard]] std::optional<float> meteredExposure(const Image& image);

/// A picture as the window shows it. The divider is a fraction of the width.
[[nodiscard]] Image8 screenshot(const Picture& picture, float exposure, float divider);

}  // namespace raygauge::viewer
