#pragma once

#include "raygauge/image.hpp"
#include "raygauge/settings.hpp"
#include "render/frame_images.hpp"

namespace raygauge {

[[nodiscard]] vk::Format filmFormat(FilmFormat film);

/// Copies the frame's output to `image` by way of `texels`, and gives both their size if they lack it. Whatever the
/// film's format and its `scale`, the image holds true radiance.
void readFilm(const gpu::Allocator& allocator, FrameImages& images, float scale, gpu::Buffer& texels, Image& image);

}  // namespace raygauge
