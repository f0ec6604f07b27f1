#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace raygauge {

/// Pixels in rows, from the top left.
template <typename Pixel>
struct Raster {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<Pixel> pixels;

    Raster() = default;
    Raster(uint32_t columns, uint32_t rows, Pixel fill = Pixel(0))
        : width(columns), height(rows), pixels(size_t{columns} * rows, fill) {}

    [[nodiscard]] Pixel& at(uint32_t x, uint32_t y) { return pixels[size_t{y} * width + x]; }
    [[nodiscard]] const Pixel& at(uint32_t x, uint32_t y) const { return pixels[size_t{y} * width + x]; }
};

/// Linear radiance. In a rendered image, alpha is the share of the pixel that shows a mirror or glass.
using Image = Raster<glm::vec4>;

/// Eight bits a channel: a texture, or a picture ready for display.
using Image8 = Raster<glm::u8vec4>;

/// Multiplies by 2^exposure, applies Khronos PBR Neutral and encodes as opaque sRGB.
[[nodiscard]] Image8 toneMap(const Image& radiance, float exposure);

}  // namespace raygauge
