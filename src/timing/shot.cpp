// How a measurement places the camera and the lights. A runner does the same.
#include <glm/ext/matrix_transform.hpp>

#include "base/angles.hpp"
#include "raygauge/measure.hpp"

namespace raygauge {

View Shot::viewIn(const Pose& pose, double turns) const {
    View result = view;
    if (cameraNode) result.worldFromCamera = viewFromNode(pose, *cameraNode).worldFromCamera;
    if (orbitPivot && turns != 0) {
        const glm::dmat4 turned =
            glm::rotate(glm::translate(glm::dmat4(1.0), *orbitPivot), fullTurn * turns, {0, 1, 0});
        result.worldFromCamera = glm::translate(turned, -*orbitPivot) * result.worldFromCamera;
    }
    return result;
}

void Lighting::applyTo(Pose& pose) const {
    for (uint32_t index = 0; index < lights.size(); ++index) pose.setLight(index, lights[index]);
    pose.setFalloff(falloff);
}

}  // namespace raygauge
