#pragma once

#include "raygauge/scene.hpp"

namespace raygauge {

/// Gives tangents to each primitive that has a normal map but none, splitting vertices where the UVs are mirrored.
/// Such a primitive without normals first gets flat ones. The scene must be valid.
void generateMissingTangents(Scene& scene);

}  // namespace raygauge
