#pragma once

#include "raygauge/renderer.hpp"

namespace raygauge::viewer {

/// A picture cut into cells of stride x stride pixels. The renderer's film has a pixel for each cell.
struct Lattice {
    glm::uvec2 size{1};
    uint32_t stride = 1;  ///< A power of two.

    [[nodiscard]] glm::uvec2 filmSize() const { return (size + stride - 1U) / stride; }
    /// The film's view, which is wider than the picture's where the last cells overhang.
    [[nodiscard]] View filmView(View pictureView) const;
    /// The FrameOptions::sampleOffset that puts each sample at this place in its cell, given in the picture's pixels.
    [[nodiscard]] glm::dvec2 offsetTo(const glm::dvec2& place) const;
    /// A frame that stands alone, to be enlarged.
    [[nodiscard]] FrameOptions draft() const { return {.sampleOffset = offsetTo(glm::dvec2(0.5 * stride))}; }
};

/// Builds, from many small frames, the picture that a renderer of the full size and sample count draws in one. Each
/// frame adds a sample to one pixel of every cell, so none takes longer than those of a moving view.
class Refinement {
public:
    Refinement(const Lattice& lattice, uint32_t samples);

    [[nodiscard]] FrameOptions nextFrame() const;
    void add(const Image& film);

    /// Until its turn comes, a pixel repeats a neighbour.
    [[nodiscard]] const Image& picture() const { return picture_; }
    [[nodiscard]] bool looksBetterThanDraft() const;
    [[nodiscard]] bool finished() const { return frames_ == samples_ * cellPixels(); }
    [[nodiscard]] float progress() const;

private:
    [[nodiscard]] uint32_t cellPixels() const { return lattice_.stride * lattice_.stride; }
    [[nodiscard]] glm::uvec2 nextPixel() const;

    Lattice lattice_;
    uint32_t samples_;
    uint32_t frames_ = 0;
    Image picture_;
};

}  // namespace raygauge::viewer
