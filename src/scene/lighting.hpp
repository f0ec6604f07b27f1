#pragma once

#include "raygauge/scene.hpp"

namespace raygauge {

/// The irradiance that the scene's lights give its typical lit surface, shadows and sky aside. Zero without lights.
[[nodiscard]] float typicalIrradiance(const Scene& scene);

/// Replaces an AutomaticSky: by a dim sky in proportion to the scene's own lights, or by daylight and an added sun.
void settleAutomaticSky(Scene& scene);

/// The exposure, in stops, that brings the scene's typical lit surface to a mid tone. The sky must be settled.
[[nodiscard]] float automaticExposure(const Scene& scene);

}  // namespace raygauge
