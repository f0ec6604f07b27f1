#include "pack/shadows/sight.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

namespace raygauge {

Sight::Sight(const shader::Frame& frame)
    : eye_(frame.eye),
      forward_(frame.forward),
      halfSize_(0.5 * glm::length(frame.right) * glm::dvec2(frame.size)),
      orthographic_(frame.orthographic != 0) {
    const auto plane = [](const glm::dvec3& normal, const glm::dvec3& point) {
        return glm::dvec4(normal, -glm::dot(normal, point)) / glm::length(normal);
    };
    const glm::dvec2 reach = halfSize_ + 2.0 * glm::length(frame.right);  // samples stray from their pixels' centres
    for (int side = 0; side < 4; ++side) {
        const glm::dvec3 axis = glm::normalize(glm::dvec3(side < 2 ? frame.right : frame.down));
        const glm::dvec3 outwards = side % 2 == 0 ? axis : -axis;
        planes_[side] = orthographic_ ? plane(-outwards, eye_ + reach[side / 2] * outwards)
                                      : plane(reach[side / 2] * forward_ - outwards, eye_);
    }
    planes_[4] = plane(forward_, eye_ + std::min(double{frame.nearPlane}, 0.0) * forward_);
}

bool Sight::sees(const Box& box) const {
    const glm::dvec4 center(box.center(), 1.0);
    return !box.empty() && std::ranges::all_of(planes_, [&](const glm::dvec4& plane) {
        return glm::dot(plane, center) + glm::dot(glm::abs(glm::dvec3(plane)), glm::dvec3(box.halfExtent())) >= 0.0;
    });
}

// What the map covers lies both in a pyramid and in a ball, so it reaches no further to any side than either does.
bool Sight::sees(const ShadowLens& lens) const {
    const glm::dmat3 rotation = lensFromWorld(lens.direction);
    return std::ranges::all_of(planes_, [&](const glm::dvec4& plane) {
        const glm::dvec3 normal = rotation * glm::dvec3(plane);
        const double pyramid = lens.halfWidth * (std::abs(normal.x) + std::abs(normal.y)) - normal.z;
        return glm::dot(plane, glm::dvec4(lens.position, 1.0)) + lens.range * std::clamp(pyramid, 0.0, 1.0) >= 0.0;
    });
}

double Sight::apparentRadius(const glm::dvec3& center, double radius) const {
    return radius / (halfSize_.y * spread(std::max({glm::distance(eye_, center), radius, 1e-30})));
}

}  // namespace raygauge
