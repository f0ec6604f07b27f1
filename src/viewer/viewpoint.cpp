#include "viewer/viewpoint.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace raygauge::viewer {
namespace {

constexpr double maxPitch = glm::radians(89.5);  // short of the pole, where an eye and a target would lose the heading
constexpr double minTargetDistance = 0.005;      // of the scene's size

/// The same as for a camera that --eye places.
float nearPlaneFor(double sceneSize) {
    return static_cast<float>(std::min(0.01, 1e-4 * sceneSize));
}

}  // namespace

Viewpoint::Viewpoint(const View& view, std::optional<uint32_t> node, const glm::dvec3& pivot, double sceneSize)
    : node_(node), sceneSize_(sceneSize) {
    moveTo(view.worldFromCamera);
    targetDistance_ = std::max(glm::dot(pivot - eye_, forward()), minTargetDistance * sceneSize);
    if (const auto* lens = std::get_if<Perspective>(&view.camera.projection)) {
        fov_ = lens->verticalFov;
    } else if (node) {
        fov_.reset();
    }
}

void Viewpoint::follow(const Pose& pose) {
    if (node_) moveTo(viewFromNode(pose, *node_).worldFromCamera);
}

void Viewpoint::look(const glm::dvec2& angles) {
    yaw_ += angles.x;
    pitch_ += angles.y;
    detach();
}

void Viewpoint::orbit(const glm::dvec2& angles) {
    const glm::dvec3 pivot = target();
    look(angles);
    eye_ = pivot - targetDistance_ * forward();
}

void Viewpoint::pan(const glm::dvec2& drag) {
    detach();
    const double height = 2.0 * targetDistance_ * std::tan(0.5 * *fov_);
    eye_ += height * (drag.y * glm::cross(right(), forward()) - drag.x * right());
}

void Viewpoint::zoom(double factor) {
    detach();
    eye_ += (targetDistance_ - targetDistance_ / factor) * forward();
    targetDistance_ = std::max(targetDistance_ / factor, minTargetDistance * sceneSize_);
}

void Viewpoint::fly(const glm::dvec3& step) {
    detach();
    eye_ += step.x * right() + glm::dvec3(0.0, step.y, 0.0) + step.z * forward();
}

void Viewpoint::frame(const Bounds& bounds, double aspect) {
    detach();
    const double halfAngle = std::atan(std::min(aspect, 1.0) * std::tan(0.5 * *fov_));
    const double radius = 0.5 * glm::distance(bounds.min, bounds.max);
    targetDistance_ = std::max(radius / std::sin(halfAngle), minTargetDistance * sceneSize_);
    eye_ = 0.5 * (bounds.min + bounds.max) - targetDistance_ * forward();
}

View Viewpoint::view(const Pose& pose) const {
    View view = node_ ? viewFromNode(pose, *node_) : lookAt(eye_, target(), {.nearPlane = nearPlaneFor(sceneSize_)});
    if (fov_) view.camera.projection = Perspective{*fov_};
    return view;
}

void Viewpoint::moveTo(const glm::dmat4& worldFromCamera) {
    const glm::dvec3 back(worldFromCamera[2]);
    const double level = std::hypot(back.x, back.z);
    eye_ = worldFromCamera[3];
    pitch_ = std::atan2(back.y, level);
    // Looking straight up or down, only the picture's sides tell the heading.
    yaw_ = level > 1e-4 ? std::atan2(-back.x, back.z) : std::atan2(worldFromCamera[0].z, worldFromCamera[0].x);
}

void Viewpoint::detach() {
    node_.reset();
    pitch_ = std::clamp(pitch_, -maxPitch, maxPitch);
    fov_ = fov_.value_or(Perspective{}.verticalFov);
}

glm::dvec3 Viewpoint::forward() const {
    return {std::sin(yaw_) * std::cos(pitch_), -std::sin(pitch_), -std::cos(yaw_) * std::cos(pitch_)};
}

glm::dvec3 Viewpoint::right() const {
    return {std::cos(yaw_), 0.0, std::sin(yaw_)};
}

}  // namespace raygauge::viewer
