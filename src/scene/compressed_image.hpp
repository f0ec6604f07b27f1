#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "raygauge/scene.hpp"

namespace raygauge {

/// All but the first are blocks of 4x4 texels.
enum class TexelFormat : uint8_t { Rgba8, Astc, Bc7, Etc2Rgb, Etc2Rgba };

/// Where texels keep their values. Two channels, such as a normal's X and Y, are read as (first, second, 0, 1).
enum class Channels : uint8_t { Rgba, RedAndGreen, RedAndAlpha };

/// A texture in a form that converts quickly to the block formats of GPUs. Any thread may use it.
class CompressedImage {
public:
    virtual ~CompressedImage() = default;

    /// The block formats that it converts to, best first.
    [[nodiscard]] virtual std::span<const TexelFormat> blockFormats() const = 0;
    [[nodiscard]] virtual Channels channels() const = 0;
    [[nodiscard]] virtual uint32_t levelCount() const = 0;
    /// Whether these are still the pixels that it was decoded to.
    [[nodiscard]] virtual bool matches(const Image8& image) const = 0;
    /// Every mip level, largest first.
    [[nodiscard]] virtual std::vector<std::vector<std::byte>> transcode(TexelFormat format) const = 0;
};

}  // namespace raygauge
