#pragma once

#include <glm/vec3.hpp>

namespace raygauge {

/// Khronos PBR Neutral: removes a dielectric's Fresnel haze, keeps mid tones, and rolls highlights off towards white.
[[nodiscard]] glm::vec3 pbrNeutral(glm::vec3 color);

}  // namespace raygauge
