#pragma once

#include <array>
#include <optional>
#include <span>

#include "pack/box.hpp"
#include "shaders/light_buffer_layout.h"

namespace raygauge {

/// A triangle as a light sees it through one face of its buffer: a convex polygon.
struct Outline {
    static constexpr size_t mostCorners = 9;  // each plane that clips it may add one

    /// x and y run from -1 to 1 across the face. z falls with depth, and is linear in them.
    std::array<glm::vec3, mostCorners> corners;
    uint32_t count = 0;
    float margin = 0.0F;       // how far from it, on the face, rounding could let a shader's ray meet the triangle
    float depthMargin = 0.0F;  // the same in depth
    bool solid = true;         // if not, a ray well inside it may still miss the triangle

    [[nodiscard]] std::span<const glm::vec3> polygon() const { return {corners.data(), count}; }
};

/// One face of a light buffer, as shaders/trace/light_buffer.glsl looks it up.
class LightFace {
public:
    static constexpr uint32_t cubeFaces = 6;

    /// Without `cubeFace`, the one face of a directional light.
    LightFace(const shader::LightBuffer& buffer, std::optional<uint32_t> cubeFace)
        : buffer_(buffer), cubeFace_(cubeFace) {}

    [[nodiscard]] const shader::LightBuffer& buffer() const { return buffer_; }
    /// Boxes and triangles are given about the buffer's centre.
    [[nodiscard]] bool mayShow(const Box& box) const;
    /// Where the face does not show the triangle, the outline has no corners.
    [[nodiscard]] Outline outlineOf(const TriangleCorners& corners) const;
    /// In the keys' steps, but not rounded. `z` is an outline's.
    [[nodiscard]] float depthAt(float z, float margin) const;
    /// The depth past which no point that the buffer serves can lie, in a square about `place`.
    [[nodiscard]] float farthestDepth(glm::vec2 place, float halfSide) const;

private:
    shader::LightBuffer buffer_;
    std::optional<uint32_t> cubeFace_;
};

}  // namespace raygauge
