#pragma once

#include <optional>

#include "raygauge/view.hpp"

namespace raygauge::viewer {

/// The viewer's camera: one of the scene's, until a move sets it free. A free one has +Y up and a perspective lens.
class Viewpoint {
public:
    Viewpoint() = default;
    /// Starts at `view`, which is that of `node` if there is one, and orbits the point ahead that is nearest `pivot`.
    Viewpoint(const View& view, std::optional<uint32_t> node, const glm::dvec3& pivot, double sceneSize);

    /// Keeps up with the node, so that the camera is set free where it is seen to be.
    void follow(const Pose& pose);

    /// Turns about the eye, by radians to the right and down.
    void look(const glm::dvec2& angles);
    /// The same about the target.
    void orbit(const glm::dvec2& angles);
    /// Drags what is at the target's depth to the right and down, by shares of the picture's height.
    void pan(const glm::dvec2& drag);
    /// Divides the distance to the target. A target that has come very near is pushed ahead.
    void zoom(double factor);
    /// Moves by metres to the right, up along +Y, and ahead.
    void fly(const glm::dvec3& step);
    /// Backs away, without turning, until the whole box fits a picture of this width over height.
    void frame(const Bounds& bounds, double aspect);
    void setFov(float radians) { fov_ = radians; }

    [[nodiscard]] View view(const Pose& pose) const;
    [[nodiscard]] std::optional<uint32_t> node() const { return node_; }
    [[nodiscard]] const glm::dvec3& eye() const { return eye_; }
    [[nodiscard]] glm::dvec3 target() const { return eye_ + focus_ * ahead(); }
    /// Vertical, in radians. None under a scene's orthographic camera.
    [[nodiscard]] std::optional<float> fov() const { return fov_; }

    bool operator==(const Viewpoint&) const = default;

private:
    void moveTo(const glm::dmat4& worldFromCamera);
    void setFree();
    [[nodiscard]] glm::dvec3 ahead() const;
    [[nodiscard]] glm::dvec3 right() const;

    std::optional<uint32_t> node_;
    glm::dvec3 eye_{0.0};
    double yaw_ = 0.0;    // to the right of -Z
    double pitch_ = 0.0;  // below the horizon
    double focus_ = 1.0;  // the distance to the target
    double sceneSize_ = 1.0;
    std::optional<float> fov_ = Perspective{}.verticalFov;
};

}  // namespace raygauge::viewer
