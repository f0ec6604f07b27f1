#pragma once

#include "raygauge/scene.hpp"

// What the hall and the arena are made of. Those that take the scene add their generated images to it, and all
// of them but the frond expect UVs in metres.
namespace raygauge::hall {

[[nodiscard]] Material sandstoneBlocks(Scene& scene);
[[nodiscard]] Material floorTiles(Scene& scene);
[[nodiscard]] Material paleMarble(Scene& scene);
[[nodiscard]] Material sand(Scene& scene);
/// Glowing stained glass, centred on the origin.
[[nodiscard]] Material roseWindow(Scene& scene, float diameter);
/// A palm's leaf, cut out of the unit square, with its stalk at v = 0.
[[nodiscard]] Material palmFrond(Scene& scene);

[[nodiscard]] Material gold();
[[nodiscard]] Material silver();
[[nodiscard]] Material glowing(const glm::vec3& color);

[[nodiscard]] CubeSky duskSky();

}  // namespace raygauge::hall
