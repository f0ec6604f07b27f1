#pragma once

#include "raygauge/scene.hpp"

namespace raygauge {

/// Splits every triangle into four at its edges' midpoints. The surface, and so the picture, stays the same.
void subdivide(Scene& scene);

}  // namespace raygauge
