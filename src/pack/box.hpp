#pragma once

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <limits>

namespace raygauge {

/// Unlike glm::abs, it takes no branches.
[[nodiscard]] inline glm::vec4 magnitudes(const glm::vec4& v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z), std::abs(v.w)};
}

struct Box {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{-std::numeric_limits<float>::max()};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] glm::vec3 center() const { return 0.5F * (min + max); }
    [[nodiscard]] glm::vec3 halfExtent() const { return 0.5F * (max - min); }
    [[nodiscard]] float diagonal() const { return empty() ? 0.0F : glm::length(max - min); }

    void grow(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    void grow(const glm::vec3& point) { grow(Box{point, point}); }

    [[nodiscard]] bool overlaps(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y &&
               min.z <= other.max.z && other.min.z <= max.z;
    }

    [[nodiscard]] Box transformed(const glm::mat4& matrix) const {
        if (empty()) return {};
        const glm::vec3 at = center();
        const glm::vec3 half = halfExtent();
        const glm::vec4 middle = (matrix[0] * at.x + matrix[1] * at.y) + (matrix[2] * at.z + matrix[3]);
        const glm::vec4 reach =
            magnitudes(matrix[0]) * half.x + magnitudes(matrix[1]) * half.y + magnitudes(matrix[2]) * half.z;
        return {middle - reach, middle + reach};
    }

    bool operator==(const Box&) const = default;
};

struct Ball {
    glm::vec3 center{0.0F};
    float radius = 0.0F;

    [[nodiscard]] bool overlaps(const Box& box) const {
        const glm::vec3 gap = glm::clamp(center, box.min, box.max) - center;
        return glm::dot(gap, gap) <= radius * radius;
    }

    bool operator==(const Ball&) const = default;
};

using TriangleCorners = std::array<glm::vec3, 3>;

/// A run of consecutive indices.
struct Range {
    uint32_t first = 0;
    uint32_t count = 0;

    [[nodiscard]] uint32_t end() const { return first + count; }

    bool operator==(const Range&) const = default;
};

}  // namespace raygauge
