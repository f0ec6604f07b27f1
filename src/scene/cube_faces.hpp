#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>

#include "raygauge/scene.hpp"

namespace raygauge {

inline constexpr uint32_t cubeFaceCount = 6;

/// Through a point of a face, where (0, 0) is its top left and (1, 1) its bottom right. Of unit length.
[[nodiscard]] glm::vec3 cubeDirection(uint32_t face, glm::vec2 uv);

/// The solid angle of a small square of a face, whose side is this share of the face's.
[[nodiscard]] float cubeSolidAngle(glm::vec2 uv, float side);

/// Through a point of a PanoramaSky, with uv as above.
[[nodiscard]] glm::vec3 panoramaDirection(glm::vec2 uv);
[[nodiscard]] glm::vec2 panoramaUv(const glm::vec3& direction);

/// Evaluates `radiance` at the centre of each texel, on all cores.
[[nodiscard]] CubeSky paintCube(uint32_t size, const std::function<glm::vec3(uint32_t face, glm::vec2 uv)>& radiance);

}  // namespace raygauge
