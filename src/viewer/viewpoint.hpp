#pragma once

#include <optional>

#include "raygauge/view.hpp"

namespace raygauge::viewer {

/// The viewer's camera. It is attached to one of the scene's cameras until the user moves it. A free camera has +Y up
/// and a perspective projection.
class Viewpoint {
public:
    Viewpoint() = default;
    /// Starts at `view`, which is that of `node` if there is one, and orbits the point ahead that is nearest `pivot`.
    Viewpoint(const View& view, std::optional<uint32_t> node, const glm::dvec3& pivot, double sceneSize);

    /// Tracks an animated node, so that the user's first move starts from the view on the screen.
    void follow(const Pose& pose);

    /// Turns about the eye, by radians to the right and down.
    void look(const glm::dvec2& angles);
    /// Turns about the target, by the same angles.
    void orbit(const glm::dvec2& angles);
    /// Drags what is at the target's depth to the right and down, by fractions of the picture's height.
    void pan(const glm::dvec2& drag);
    /// Divides the distance to the target. Very near the target, pushes it ahead, so that zooming never stalls.
    void zoom(double factor);
    /// Moves by metres to the right, up along +Y, and ahead.
    void fly(const glm::dvec3& step);
    /// Backs away, without turning, until the whole box fits a picture of this width over height.
    void frame(const Bounds& bounds, double aspect);
    void setFov(float radians) { fov_ = radians; }

    [[nodiscard]] View view(const Pose& pose) const;
    [[nodiscard]] std::optional<uint32_t> node() const { return node_; }
    [[nodiscard]] const glm::dvec3& eye() const { return eye_; }
    [[nodiscard]] glm::dvec3 target() const { return eye_ + targetDistance_ * forward(); }
    /// Vertical, in radians. None under a scene's orthographic camera.
    [[nodiscard]] std::optional<float> fov() const { return fov_; }

    bool operator==(const Viewpoint&) const = default;

private:
    void moveTo(const glm::dmat4& worldFromCamera);
    void detach();
    [[nodiscard]] glm::dvec3 forward() const;
    [[nodiscard]] glm::dvec3 right() const;

    std::optional<uint32_t> node_;
    glm::dvec3 eye_{0.0};
    double yaw_ = 0.0;    // to the right of -Z
    double pitch_ = 0.0;  // below the horizon
    double targetDistance_ = 1.0;
    double sceneSize_ = 1.0;
    std::optional<float> fov_ = Perspective{}.verticalFov;
};

}  // namespace raygauge::viewer
