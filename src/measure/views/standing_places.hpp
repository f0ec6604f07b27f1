#pragma once

#include <vector>

#include "measure/lights/ray_caster.hpp"
#include "raygauge/view.hpp"

namespace raygauge {

struct StandingPlace {
    glm::dvec3 eye{0.0};
    double levelShare = 1.0;  ///< How common floors of this height are, from 0 to 1. A bed or a ledge is rare.
};

struct StandingRoom {
    std::vector<StandingPlace> places;
    double metre = 1.0;  ///< In the scene's units, which for an OBJ file are often centimetres or millimetres.
};

/// Places on a level floor with room for a body, outside every solid. If enough of them are indoors, only those.
[[nodiscard]] StandingRoom findStandingRoom(const Pose& pose, const RayCaster& rays);

/// Yaw turns from -Z towards +X, and pitch rises from the horizon. Both are in radians.
[[nodiscard]] glm::dvec3 heading(double yaw, double pitch = 0.0);

}  // namespace raygauge
