#pragma once

#include "viewer/render_thread.hpp"

// From a picture's values to what the user sees.
namespace raygauge::viewer {

/// Linear, from dark blue at 0 through red to pale yellow at 1.
[[nodiscard]] glm::vec3 heatColor(float share);

/// Turns the counts of a debug view into heat colours, on one scale for both sides. Returns the count at the top of the
/// scale, or none if no side holds counts.
std::optional<uint32_t> paintCounts(Picture& picture);

/// A debug view's colours are not exposed.
[[nodiscard]] float exposureOf(const Picture& picture, size_t side, float exposure);

/// The exposure that puts all but the brightest twentieth of an image below white. None for a black one.
[[nodiscard]] std::optional<float> meteredExposure(const Image& image);

/// A picture as the window shows it. The divider is a share of the width.
[[nodiscard]] Image8 screenshot(const Picture& picture, float exposure, float divider);

}  // namespace raygauge::viewer
