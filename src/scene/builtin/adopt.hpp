#pragma once

#include <cstdint>

#include "raygauge/scene.hpp"

namespace raygauge {

/// Copies all that a model shows at time 0 into the scene, as one mesh that fits the unit sphere. Returns the mesh.
/// Throws InputError for an invalid model.
uint32_t adoptAsMesh(Scene& scene, const Scene& model);

}  // namespace raygauge
