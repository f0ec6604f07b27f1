#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "scene/sky_maps.hpp"

namespace raygauge {

/// The integrals of the GGX lobe under the two terms of Schlick's Fresnel, as shaders/sampling/lobe_albedos.h has them.
[[nodiscard]] const std::vector<glm::vec2>& lobeAlbedos();

/// The table of shaders/sampling/sky.glsl. Empty for a sky that has no sun, and is best left to the lobes' samples.
[[nodiscard]] std::vector<float> skyDistribution(const SkyMaps& sky);

}  // namespace raygauge
