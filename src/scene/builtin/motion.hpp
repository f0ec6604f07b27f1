#pragma once

#include <functional>

#include "raygauge/scene.hpp"

namespace raygauge {

/// Evenly spaced keys over one loop of an animation. A curve is given over 0 to 1, and should end where it starts.
struct Loop {
    float seconds = 1.0F;
    int keys = 1;

    [[nodiscard]] Channel move(uint32_t node, const std::function<glm::dvec3(double)>& translation) const;
    [[nodiscard]] Channel turn(uint32_t node, const std::function<glm::dquat(double)>& rotation) const;
};

}  // namespace raygauge
