// The shapes of the trees that the GPU refits.
#include "pack/bvh.hpp"

#include <span>

#include "base/workgroups.hpp"

namespace raygauge {

Bvh inLevelOrder(const Bvh& bvh) {
    Bvh ordered{.items = bvh.items, .stackSize = bvh.stackSize};
    const auto appendNode = [&](uint32_t node) {
        const auto first = static_cast<uint32_t>(ordered.children.size());
        std::ranges::copy(std::span(bvh.children).subspan(node, shader::bvhWidth),
                          std::back_inserter(ordered.children));
        return first;
    };
    for (Range level{appendNode(0), shader::bvhWidth}; level.count > 0;) {
        ordered.levels.push_back(level);
        for (uint32_t i = level.first; i < level.end(); ++i) {
            const shader::BvhChild child = ordered.children[i];
            if (isEmpty(child) || isLeaf(child)) continue;
            const uint32_t moved = appendNode(child.link);
            ordered.children[i].link = moved;
        }
        level = {level.end(), static_cast<uint32_t>(ordered.children.size()) - level.end()};
    }
    return ordered;
}

Bvh packedTree(uint32_t itemCount, uint32_t itemsPerLeaf) {
    std::vector<uint32_t> levelSizes{divideUp(itemCount, itemsPerLeaf)};
    while (levelSizes.back() > shader::bvhWidth) levelSizes.push_back(divideUp(levelSizes.back(), shader::bvhWidth));

    Bvh tree{.stackSize = 1 + static_cast<uint32_t>(levelSizes.size()) * (shader::bvhWidth - 1)};
    for (size_t height = levelSizes.size(); height-- > 0;) {
        const Range level{static_cast<uint32_t>(tree.children.size()), levelSizes[height]};
        const uint32_t below = level.first + std::max(divideUp(level.count, shader::bvhWidth), 1U) * shader::bvhWidth;
        for (uint32_t i = 0; i < level.count; ++i) {
            const uint32_t item = i * itemsPerLeaf;
            tree.children.push_back({.link = height > 0 ? below + i * shader::bvhWidth
                                                        : leafLink({item, std::min(itemsPerLeaf, itemCount - item)})});
        }
        tree.children.resize(below, emptyChild);
        tree.levels.push_back(level);
    }
    return tree;
}

Bvh relocated(Bvh tree, uint32_t firstChild, uint32_t firstItem) {
    for (shader::BvhChild& child : tree.children) {
        if (!isEmpty(child)) child.link += isLeaf(child) ? firstItem << shader::bvhCountBits : firstChild;
    }
    for (Range& level : tree.levels) level.first += firstChild;
    return tree;
}

}  // namespace raygauge
