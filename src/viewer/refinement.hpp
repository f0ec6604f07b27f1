#pragma once

#include "raygauge/renderer.hpp"

namespace raygauge::viewer {

/// Interleaved sampling. The picture is cut into cells of stride x stride pixels, and the renderer draws a smaller
/// image, the film, with one pixel for each cell. Shifting the film's samples reaches every pixel of the picture in
/// turn.
struct InterleavedGrid {
    glm::uvec2 size{1};
    uint32_t stride = 1;  ///< A power of two.

    [[nodiscard]] glm::uvec2 filmSize() const { return (size + stride - 1U) / stride; }
    /// The film's view, which is wider than the picture's where the last cells overhang.
    [[nodiscard]] View filmView(View pictureView) const;
    /// The FrameOptions::sampleOffset that puts each sample at this place in its cell, given in the picture's pixels.
    [[nodiscard]] glm::dvec2 offsetTo(const glm::dvec2& place) const;
    /// Samples the centre of each cell, for a frame that is shown enlarged while the view moves.
    [[nodiscard]] FrameOptions preview() const { return {.sampleOffset = offsetTo(glm::dvec2(0.5 * stride))}; }
};

/// Progressive refinement: accumulates many small frames into the picture that a renderer of the full size and sample
/// count draws in one. A frame adds one sample to one pixel of every cell, so it costs no more than a moving view's.
class Refinement {
public:
    Refinement(const InterleavedGrid& grid, uint32_t samples) : Refinement(grid, samples, samples) {}
    /// With more samples than places in a pixel, for a picture that has noise.
    Refinement(const InterleavedGrid& grid, uint32_t samples, uint32_t places);

    [[nodiscard]] FrameOptions nextFrame() const;
    void add(const Image& film);

    /// A pixel that has no sample yet repeats a neighbour that has.
    [[nodiscard]] const Image& picture() const { return picture_; }
    [[nodiscard]] bool looksBetterThanPreview() const;
    [[nodiscard]] bool finished() const { return frames_ == samples_ * cellPixels(); }
    [[nodiscard]] float progress() const;

private:
    [[nodiscard]] uint32_t cellPixels() const { return grid_.stride * grid_.stride; }
    [[nodiscard]] glm::uvec2 nextPixel() const;

    InterleavedGrid grid_;
    uint32_t samples_;
    uint32_t places_;
    uint32_t frames_ = 0;
    Image picture_;
};

}  // namespace raygauge::viewer
