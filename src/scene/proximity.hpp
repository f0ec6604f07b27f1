#pragma once

#include <span>
#include <vector>

#include "raygauge/pose.hpp"

namespace raygauge {

struct Ball {
    glm::dvec3 centre{0.0};
    double radius = 0.0;
};

/// For each ball in world space, whether it touches anything that is drawn. A near miss may count as a touch.
/// It visits every triangle near a ball once, so it suits a few balls.
[[nodiscard]] std::vector<bool> touchesSurface(const Pose& pose, std::span<const Ball> balls);

}  // namespace raygauge
