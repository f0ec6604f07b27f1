#pragma once

#include "gpu/commands.hpp"
#include "pack/culling.hpp"

// A tile-based GPU stores all the geometry of a render pass before it shades any. So a pass over a part of the screen
// is given only that part's geometry.
namespace raygauge {

/// The view through an area of another's pixels.
[[nodiscard]] RasterView cropped(const RasterView& view, const vk::Rect2D& area);

/// Calls `cull`, which returns the number of triangles that it kept, and then `draw`. Where that is more than the
/// device takes in one render pass, it does so for each half of the area instead.
void drawInParts(gpu::Commands& commands, const vk::Rect2D& area,
                 const std::function<uint64_t(const vk::Rect2D&)>& cull,
                 const std::function<void(const vk::Rect2D&)>& draw);

}  // namespace raygauge
