#pragma once

#include <cstdint>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/integer.hpp>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>
#include <span>

/// The shaders' samplers, compiled for the CPU.
namespace raygauge::sampling {

using glm::abs, glm::bitfieldReverse, glm::clamp, glm::cos, glm::max, glm::mix, glm::sin, glm::sqrt;
using glm::mat3, glm::uvec2, glm::vec2, glm::vec3;
using uint = uint32_t;

using SkyTable = std::span<const float>;

inline float skyTableEntry(SkyTable table, uint index) {
    return table[index];
}

#include "shaders/sampling/cosine.glsl"
#include "shaders/sampling/ggx.glsl"
#include "shaders/sampling/lobe_albedos.h"
#include "shaders/sampling/round_light.glsl"
#include "shaders/sampling/sky.glsl"
#include "shaders/sampling/sobol.glsl"

}  // namespace raygauge::sampling
