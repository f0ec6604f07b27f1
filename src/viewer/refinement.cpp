#include "viewer/refinement.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>

#include "base/parallel.hpp"
#include "pack/frame_data.hpp"

namespace raygauge::viewer {

View InterleavedGrid::filmView(View pictureView) const {
    const double overhang = static_cast<double>(filmSize().y * stride) / size.y;
    if (auto* lens = std::get_if<Perspective>(&pictureView.camera.projection)) {
        lens->verticalFov = static_cast<float>(2.0 * std::atan(overhang * std::tan(0.5 * lens->verticalFov)));
    } else {
        std::get<Orthographic>(pictureView.camera.projection).halfHeight *= static_cast<float>(overhang);
    }
    return pictureView;
}

// Film and picture share their centre, and the first cell starts at the picture's corner.
glm::dvec2 InterleavedGrid::offsetTo(const glm::dvec2& place) const {
    return (place - 0.5 * glm::dvec2(size)) / static_cast<double>(stride) + 0.5 * glm::dvec2(filmSize()) - 0.5;
}

Refinement::Refinement(const InterleavedGrid& grid, uint32_t samples, uint32_t places)
    : grid_(grid), samples_(samples), places_(places), picture_(grid.size.x, grid.size.y) {}

FrameOptions Refinement::nextFrame() const {
    const uint32_t sample = frames_ / cellPixels();
    const glm::dvec2 place = glm::dvec2(nextPixel()) + 0.5 + sampleOffset(sample % places_, places_);
    // A cell's pixels share a pixel of the film, so each needs a sequence of its own.
    return {.sampleOffset = grid_.offsetTo(place),
            .sampleWidth = 1.0F / static_cast<float>(grid_.stride),
            .soft = {.index = sample, .sequence = frames_ % cellPixels()}};
}

void Refinement::add(const Image& film) {
    const uint32_t sample = frames_ / cellPixels();
    const float weight = 1.0F / static_cast<float>(sample + 1);
    // A pixel's first sample also fills the square of pixels beside it that have none yet.
    const uint32_t side = sample > 0 ? 1 : grid_.stride >> ((std::bit_width(frames_) + 1) / 2);
    const glm::uvec2 inCell = nextPixel();
    parallelFor(film.height, [&](size_t row) {
        for (glm::uvec2 cell(0, row); cell.x < film.width; ++cell.x) {
            const glm::vec4& value = film.at(cell.x, cell.y);
            const glm::uvec2 first = cell * grid_.stride + inCell;
            const glm::uvec2 end = glm::min(first + side, grid_.size);
            for (uint32_t y = first.y; y < end.y; ++y) {
                for (uint32_t x = first.x; x < end.x; ++x)
                    picture_.at(x, y) = sample > 0 ? glm::mix(picture_.at(x, y), value, weight) : value;
            }
        }
    });
    ++frames_;
}

bool Refinement::looksBetterThanPreview() const {
    return finished() || frames_ >= std::clamp(cellPixels(), 2U, 16U);
}

float Refinement::progress() const {
    return static_cast<float>(frames_) / static_cast<float>(samples_ * cellPixels());
}

// In the order of a Bayer matrix, so that the sampled pixels are evenly spread after 4, 16, 64 and 256 frames.
glm::uvec2 Refinement::nextPixel() const {
    glm::uvec2 pixel(0);
    for (uint32_t step = grid_.stride / 2, digits = frames_; step > 0; step /= 2, digits /= 4)
        pixel += step * glm::uvec2((digits ^ digits >> 1) & 1, digits & 1);
    return pixel;
}

}  // namespace raygauge::viewer
