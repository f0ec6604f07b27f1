#pragma once

#include "raygauge/scene.hpp"

namespace raygauge {

/// Mends what exporters leave on degenerate faces: zero or NaN normals are rebuilt from the triangles, such tangents
/// are dropped, and NaN UVs become 0. Normals and tangents end up of unit length. The indices must be in range.
void repairAttributes(Primitive& primitive);

}  // namespace raygauge
