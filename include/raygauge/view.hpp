#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "raygauge/pose.hpp"

namespace raygauge {

struct View {
    Camera camera;
    glm::dmat4 worldFromCamera{1.0};  ///< A rotation and a translation, without scale.
};

struct Bounds {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};
};

/// The box around everything drawn in this pose. What a scale of zero hides counts only if it hides everything.
[[nodiscard]] Bounds worldBounds(const Pose& pose);

/// The pose to frame and to meter: the animation's start, or its middle if everything starts at a scale of zero.
[[nodiscard]] Pose typicalPose(const Scene& scene);
[[nodiscard]] Pose typicalPose(Scene&& scene);

/// The nodes that carry a camera, in the order of Scene::cameras.
[[nodiscard]] std::vector<uint32_t> cameraNodes(const Scene& scene);

[[nodiscard]] View viewFromNode(const Pose& pose, uint32_t cameraNode);

/// +Y is up; looking straight up or down is allowed. Throws InputError when eye and target coincide.
[[nodiscard]] View lookAt(const glm::dvec3& eye, const glm::dvec3& target, const Camera& camera = {});

/// The scene's first camera, else one that frames everything in an image of this width over height.
[[nodiscard]] View defaultView(const Pose& pose, double aspect);

}  // namespace raygauge
