#pragma once

#include "raygauge/scene.hpp"

// Each adds its generated images to the scene. All but the frond expect UVs in metres.
namespace raygauge::hall {

[[nodiscard]] Material sandstoneBlocks(Scene& scene);
[[nodiscard]] Material floorTiles(Scene& scene);
[[nodiscard]] Material paleMarble(Scene& scene);
/// Glowing stained glass, centred on the origin.
[[nodiscard]] Material roseWindow(Scene& scene, float diameter);
/// A palm's leaf, cut out of the unit square, with its stalk at v = 0.
[[nodiscard]] Material palmFrond(Scene& scene);

}  // namespace raygauge::hall
