#pragma once

#include <vector>

#include "raygauge/scene.hpp"

namespace raygauge {

/// A sky as shaders read it. Texels are at most 60,000, so that they fit half floats; radiance is texel times `scale`.
struct SkyMaps {
    std::vector<CubeSky> background;  // a full mip chain
    std::vector<CubeSky> specular;    // mip i is the sky under a GGX lobe of roughness i / (size() - 1)
    CubeSky irradiance;               // divided by pi: what a white Lambert surface with this normal returns
    float scale = 1.0F;
};

/// The sky must be settled. A uniform one gives maps of a single texel, exact at every roughness.
[[nodiscard]] SkyMaps buildSkyMaps(const Sky& sky);

}  // namespace raygauge
