#pragma once

#include <cstdint>

#include "raygauge/scene.hpp"

namespace raygauge {

/// The plain is grey, so that it tints nobody's model.
enum class Ground : uint8_t { Plain, Sea };

/// A fair-weather sky. It glows around the sun but leaves out the disc, which addSun supplies.
[[nodiscard]] CubeSky daylightSky(const glm::vec3& toSun, uint32_t size, Ground ground = Ground::Plain);

/// Adds a directional light of the strength and colour that go with daylightSky.
void addSun(Scene& scene, const glm::vec3& toSun);

}  // namespace raygauge
