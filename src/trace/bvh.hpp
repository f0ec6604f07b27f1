#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "pack/box.hpp"
#include "shaders/layout.h"

struct RTCDeviceTy;

namespace raygauge {

using TriangleCorners = std::array<glm::vec3, 3>;

/// A wide tree with its root first and parents before children. Links count from its own start.
struct Bvh {
    std::vector<shader::BvhChild> children;
    std::vector<uint32_t> items;  // in the order of the leaves; a split item appears more than once
    uint32_t stackSize = 1;       // the most links that a depth-first walk can have waiting
};

[[nodiscard]] inline bool isLeaf(const shader::BvhChild& child) {
    return (child.link & shader::bvhLeaf) != 0;
}

[[nodiscard]] inline bool isEmpty(const shader::BvhChild& child) {
    return child.halfExtent.x < 0.0F;
}

[[nodiscard]] inline Range leafItems(const shader::BvhChild& leaf) {
    return {(leaf.link & ~shader::bvhLeaf) >> shader::bvhCountBits, leaf.link % shader::bvhLeafItems + 1};
}

[[nodiscard]] inline uint32_t leafLink(Range items) {
    return shader::bvhLeaf | (items.first << shader::bvhCountBits) | (items.count - 1);
}

/// Builds by the surface area heuristic, with Embree's builder.
class BvhBuilder {
public:
    enum class Splits : uint8_t { None, Spatial };

    BvhBuilder();

    /// One box a leaf.
    [[nodiscard]] Bvh overBoxes(std::span<const Box> boxes) const;
    [[nodiscard]] Bvh overTriangles(uint32_t count, const std::function<TriangleCorners(uint32_t)>& corners,
                                    Splits splits) const;

private:
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDeviceTy*)> device_;
};

/// Recomputes the boxes of the tree in `tree`, a run of `children`, from those of its leaves' items.
void refit(std::span<shader::BvhChild> children, Range tree, const std::function<Box(uint32_t item)>& boundsOf);

}  // namespace raygauge
