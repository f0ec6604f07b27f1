#pragma once

#include "gpu/commands.hpp"

namespace raygauge {

/// Where the screen may be cut, in pixels: a multiple of the tiles that GPUs render in.
inline constexpr uint32_t cutAlignment = 32;

/// Runs of rows that cover the image, each short enough to shade in one submission without waking a watchdog.
class Bands {
public:
    /// Until a time is known, a band has a fixed number of pixels.
    explicit Bands(vk::Extent2D size);

    /// Fits the bands to the time that a sample took.
    void pace(double sampleMs);

    [[nodiscard]] std::vector<vk::Rect2D> areas() const;
    /// Calls `record` for each band, and starts a new submission between them.
    void forEach(gpu::Commands& commands, const std::function<void(const vk::Rect2D&)>& record) const;

private:
    vk::Extent2D size_;
    uint32_t count_;
};

/// Calls `record` for each band. With `tracedPixels`, as in shader::Frame, it calls it for each place in a 2x2 block
/// instead: first the traced places, and once those are done the others. An area's offset is then its first pixel, and
/// its extent counts blocks.
void forEachDispatch(gpu::Commands& commands, const Bands& bands, std::optional<uint32_t> tracedPixels,
                     const std::function<void(const vk::Rect2D&)>& record);

/// Runs the bound compute shader over an area, a tile to a workgroup.
void dispatchTiles(const gpu::Commands& commands, vk::Extent2D area);

}  // namespace raygauge
