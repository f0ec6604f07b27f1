#pragma once

#include <algorithm>

#include "base/vectors.hpp"
#include "raygauge/light.hpp"

// The plateau curve interpolates between the reciprocals of its levels, on the CPU and in the shaders alike.
namespace raygauge {

/// Lower levels look the same, and their reciprocals would overflow.
inline constexpr float lowestPlateauLevel = 1e-30F;

/// One over the curve's value at its knee.
[[nodiscard]] inline float inverseBeta(const Falloff& falloff) {
    return 1 / std::max(falloff.beta, lowestPlateauLevel);
}

/// One over the curve's value at this light's range.
[[nodiscard]] inline float inverseGamma(const Falloff& falloff, const Light& light) {
    const float peak = std::max(largestOf(light.color) * light.intensity, lowestPlateauLevel);
    const float gamma = falloff.absoluteGamma ? std::min(falloff.gamma / peak, falloff.beta) : falloff.gamma;
    return 1 / std::max(gamma, lowestPlateauLevel);
}

}  // namespace raygauge
