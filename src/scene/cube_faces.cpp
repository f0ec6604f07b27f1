#include "scene/cube_faces.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include "base/angles.hpp"
#include "base/parallel.hpp"

namespace raygauge {
namespace {

glm::vec3 pointOnCube(uint32_t face, glm::vec2 offset) {
    switch (face) {
        case 0: return {1, -offset.y, -offset.x};
        case 1: return {-1, -offset.y, offset.x};
        case 2: return {offset.x, 1, offset.y};
        case 3: return {offset.x, -1, -offset.y};
        case 4: return {offset.x, -offset.y, 1};
        default: return {-offset.x, -offset.y, -1};
    }
}

}  // namespace

glm::vec3 cubeDirection(uint32_t face, glm::vec2 uv) {
    return glm::normalize(pointOnCube(face, 2.0F * uv - 1.0F));
}

float cubeSolidAngle(glm::vec2 uv, float side) {
    const float distance = glm::length(pointOnCube(0, 2.0F * uv - 1.0F));
    return 4 * side * side / (distance * distance * distance);
}

glm::vec3 panoramaDirection(glm::vec2 uv) {
    const float azimuth = 2 * pi * (uv.x - 0.5F);
    const float polar = pi * uv.y;
    return {std::sin(polar) * std::sin(azimuth), std::cos(polar), -std::sin(polar) * std::cos(azimuth)};
}

glm::vec2 panoramaUv(const glm::vec3& direction) {
    return {0.5F + std::atan2(direction.x, -direction.z) / (2 * pi),
            std::acos(glm::clamp(direction.y, -1.0F, 1.0F)) / pi};
}

CubeSky paintCube(uint32_t size, const std::function<glm::vec3(uint32_t face, glm::vec2 uv)>& radiance) {
    CubeSky cube;
    for (Image& face : cube.faces) face = Image(size, size);
    parallelFor(size_t{cubeFaceCount} * size, [&](size_t row) {
        const auto face = static_cast<uint32_t>(row / size);
        const auto y = static_cast<uint32_t>(row % size);
        for (uint32_t x = 0; x < size; ++x) {
            const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / static_cast<float>(size);
            cube.faces[face].at(x, y) = glm::vec4(radiance(face, uv), 1.0F);
        }
    });
    return cube;
}

}  // namespace raygauge
