#pragma once

#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "raygauge/view.hpp"

namespace raygauge {

[[nodiscard]] inline bool isEmpty(const Bounds& box) {
    return box.min.x > box.max.x;
}

[[nodiscard]] inline std::array<glm::dvec3, 8> cornersOf(const Bounds& box) {
    std::array<glm::dvec3, 8> corners{};
    for (uint32_t index = 0; index < corners.size(); ++index) {
        corners[index] = glm::mix(box.min, box.max, glm::bvec3(index & 1U, index & 2U, index & 4U));
    }
    return corners;
}

[[nodiscard]] inline double distanceTo(const Bounds& box, const glm::dvec3& point) {
    return glm::distance(point, glm::clamp(point, box.min, box.max));
}

inline void grow(Bounds& box, const glm::dvec3& point) {
    box.min = glm::min(box.min, point);
    box.max = glm::max(box.max, point);
}

inline void grow(Bounds& box, const Bounds& part, const glm::dmat4& transform) {
    for (const glm::dvec3& corner : cornersOf(part)) grow(box, transform * glm::dvec4(corner, 1.0));
}

/// The box around a mesh's triangles before any morph or skin.
[[nodiscard]] inline Bounds storedBounds(const Mesh& mesh) {
    Bounds box;
    for (const Primitive& primitive : mesh.primitives) {
        for (const uint32_t vertex : primitive.indices) grow(box, primitive.positions[vertex]);
    }
    return box;
}

}  // namespace raygauge
