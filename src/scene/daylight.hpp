#pragma once

#include <cstdint>

#include "raygauge/scene.hpp"

namespace raygauge {

/// A fair-weather sky over a hazy plain. It glows around the sun but leaves out the disc, which addSun supplies.
[[nodiscard]] CubeSky daylightSky(const glm::vec3& toSun, uint32_t size);

/// Adds a directional light of the strength and colour that go with daylightSky.
void addSun(Scene& scene, const glm::vec3& toSun);

}  // namespace raygauge
