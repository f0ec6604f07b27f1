#include <glm/ext/matrix_transform.hpp>

#include "base/angles.hpp"
#include "raygauge/bench.hpp"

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

}  // namespace raygauge
