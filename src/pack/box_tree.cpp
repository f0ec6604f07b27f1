#include "pack/box_tree.hpp"

#include <meshoptimizer.h>

namespace raygauge {

BoxTree::BoxTree(std::span<const Box> boxes) : levels_{std::vector<Box>(boxes.size())} {
    if (boxes.empty()) return;
    std::vector<glm::vec3> centers(boxes.size());
    std::ranges::transform(boxes, centers.begin(), &Box::center);
    std::vector<uint32_t> ranks(boxes.size());
    meshopt_spatialSortRemap(ranks.data(), &centers[0].x, centers.size(), sizeof(glm::vec3));
    for (size_t i = 0; i < boxes.size(); ++i) levels_[0][ranks[i]] = boxes[i];

    while (levels_.back().size() > width) {
        const std::vector<Box>& children = levels_.back();
        std::vector<Box> parents((children.size() + width - 1) / width);
        for (size_t i = 0; i < children.size(); ++i) parents[i / width].grow(children[i]);
        levels_.push_back(std::move(parents));
    }
}

}  // namespace raygauge
