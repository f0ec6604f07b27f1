#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <limits>

namespace raygauge {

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
        const glm::vec3 middle(matrix * glm::vec4(center(), 1.0F));
        glm::vec3 reach(0.0F);
        for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::vec3(matrix[axis])) * halfExtent()[axis];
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

/// A run of consecutive indices.
struct Range {
    uint32_t first = 0;
    uint32_t count = 0;

    [[nodiscard]] uint32_t end() const { return first + count; }

    bool operator==(const Range&) const = default;
};

}  // namespace raygauge
