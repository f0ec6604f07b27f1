#pragma once

#include <array>

#include "pack/shadows/lens.hpp"

namespace raygauge {

/// What the camera sees, and how finely. It is the same for every sample of a frame.
class Sight {
public:
    explicit Sight(const shader::Frame& frame);

    /// May answer yes for what is just out of sight, never no for what is in it.
    [[nodiscard]] bool sees(const Box& box) const;
    /// The same for what a perspective map covers.
    [[nodiscard]] bool sees(const ShadowLens& lens) const;

    /// A ball's radius on screen, in halves of the screen's height, were the camera turned to it.
    [[nodiscard]] double apparentRadius(const glm::dvec3& center, double radius) const;

    [[nodiscard]] const glm::dvec3& eye() const { return eye_; }
    [[nodiscard]] const glm::dvec3& forward() const { return forward_; }
    /// From the axis to a corner of the picture, at this depth.
    [[nodiscard]] double halfDiagonal(double depth) const { return glm::length(halfSize_) * spread(depth); }

    bool operator==(const Sight&) const = default;

private:
    [[nodiscard]] double spread(double depth) const { return orthographic_ ? 1.0 : depth; }

    glm::dvec3 eye_;
    glm::dvec3 forward_;
    glm::dvec2 halfSize_;  // a metre ahead
    bool orthographic_;
    std::array<glm::dvec4, 5> planes_{};  // with unit normals that face inwards
};

}  // namespace raygauge
