#pragma once

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace raygauge {

template <typename T>
[[nodiscard]] T largestOf(const glm::vec<3, T>& vector) {
    return std::max(vector.x, std::max(vector.y, vector.z));
}

[[nodiscard]] inline float luminance(const glm::vec3& color) {
    return glm::dot(color, {0.2126F, 0.7152F, 0.0722F});
}

/// The vector at unit length, or `fallback` if it has no direction.
template <typename T>
[[nodiscard]] glm::vec<3, T> unitOr(const glm::vec<3, T>& vector, const glm::vec<3, T>& fallback) {
    const T length = glm::length(vector);
    return std::isnormal(length) ? vector / length : fallback;
}

}  // namespace raygauge
