#pragma once

#include <algorithm>
#include <vector>

#include "pack/box.hpp"
#include "shaders/layout.h"

namespace raygauge {

/// A wide tree with its root first and parents before children. Links count from its own start.
struct Bvh {
    std::vector<shader::BvhChild> children;
    std::vector<uint32_t> items;  // in the order of the leaves; a split item appears more than once
    uint32_t stackSize = 1;       // the most links that a depth-first walk can have waiting
    std::vector<Range> levels;    // of children, the root's first; empty unless each level is one run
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

/// Far below zero, so that a beam's thickness cannot make it positive.
inline const shader::BvhChild emptyChild{.center = glm::vec3(0.0F), .link = 0, .halfExtent = glm::vec3(-1e15F)};

[[nodiscard]] inline shader::BvhChild childAround(const Box& box, uint32_t link) {
    const glm::vec3 half = box.halfExtent();
    const glm::vec3 padding = shader::bvhPadding * (glm::abs(box.center()) + std::max({half.x, half.y, half.z}));
    return {.center = box.center(), .link = link, .halfExtent = half + padding};
}

/// The same tree with each level in one run, which a shader can refit at once.
[[nodiscard]] Bvh inLevelOrder(const Bvh& bvh);

/// A tree without boxes over items in their given order, in which only the last node of a level has room left. Every
/// subtree covers an aligned block of items, so MedianSort can make it fit any geometry.
[[nodiscard]] Bvh packedTree(uint32_t itemCount, uint32_t itemsPerLeaf);

/// The tree as it reads when its children start at `firstChild`, and its items at `firstItem`.
[[nodiscard]] Bvh relocated(Bvh tree, uint32_t firstChild, uint32_t firstItem);

}  // namespace raygauge
