#include "raygauge/light.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "raygauge/error.hpp"
#include "scene/plateau.hpp"

namespace raygauge {
namespace {

void requireOfPlateau(bool holds, std::string_view parameter, float value, std::string_view range) {
    if (!holds) throw InputError(fmt::format("the plateau's {} is {}; it must be {}", parameter, value, range));
}

float square(float value) {
    return value * value;
}

float plateau(const Falloff& falloff, const Light& light, float shareOfRange) {
    if (shareOfRange <= falloff.alpha) {
        const float u = shareOfRange / falloff.alpha;
        return 1 / (1 + (inverseBeta(falloff) - 1) * u * (2 - u));
    }
    const float v = (shareOfRange - falloff.alpha) / (1 - falloff.alpha);
    const float window = falloff.curve == FalloffCurve::PlateauSmooth ? square(1 - square(v * v)) : 1.0F;
    return window / std::lerp(inverseBeta(falloff), inverseGamma(falloff, light), v * v);
}

}  // namespace

void validate(const Falloff& falloff) {
    requireOfPlateau(falloff.alpha > 0 && falloff.alpha < 1, "alpha", falloff.alpha, "above 0 and below 1");
    requireOfPlateau(falloff.beta > 0 && falloff.beta <= 1, "beta", falloff.beta, "above 0 and at most 1");
    if (falloff.absoluteGamma) {
        requireOfPlateau(falloff.gamma > 0 && std::isfinite(falloff.gamma), "gamma", falloff.gamma,
                         "finite and above 0");
    } else {
        requireOfPlateau(falloff.gamma > 0 && falloff.gamma <= falloff.beta, "gamma", falloff.gamma,
                         fmt::format("above 0 and at most beta ({})", falloff.beta));
    }
}

float attenuation(const Falloff& falloff, const Light& light, float distance) {
    const float inverseSquare = 1 / std::max(square(distance), 1e-20F);  // finite at the light, as in the shaders
    if (!light.range) return inverseSquare;
    if (distance > *light.range) return 0.0F;
    const float shareOfRange = distance / *light.range;
    if (falloff.curve == FalloffCurve::Gltf) return (1 - square(square(shareOfRange))) * inverseSquare;
    return plateau(falloff, light, shareOfRange);
}

}  // namespace raygauge
