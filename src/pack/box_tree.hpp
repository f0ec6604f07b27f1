#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "pack/box.hpp"

namespace raygauge {

/// Finds out whether any of many boxes lies in a region, without trying each. It is built in linear time, so it suits
/// boxes that change in every frame.
class BoxTree {
public:
    explicit BoxTree(std::span<const Box> boxes);

    /// `touches` must also hold for every box around one for which it holds.
    template <typename Test>
    [[nodiscard]] bool any(const Test& touches) const {
        return anyBelow(levels_.size() - 1, 0, touches);
    }

private:
    static constexpr size_t width = 4;

    template <typename Test>
    [[nodiscard]] bool anyBelow(size_t level, size_t parent, const Test& touches) const {
        const std::vector<Box>& boxes = levels_[level];
        for (size_t i = parent * width; i < std::min((parent + 1) * width, boxes.size()); ++i) {
            if (touches(boxes[i]) && (level == 0 || anyBelow(level - 1, i, touches))) return true;
        }
        return false;
    }

    // The boxes along a Morton curve, then a box around each `width` of those, and so on.
    std::vector<std::vector<Box>> levels_;
};

}  // namespace raygauge
