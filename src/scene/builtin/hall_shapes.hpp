#pragma once

#include "raygauge/scene.hpp"

// Things that stand have their foot at the origin. Arches spring from y = 0 and are seen along Z.
namespace raygauge::hall {

[[nodiscard]] Primitive column(float height);
[[nodiscard]] Primitive pedestal(float height);
[[nodiscard]] Primitive urn();
[[nodiscard]] Primitive palm();

/// A wall as high as it is wide on each side, around a semicircular opening.
[[nodiscard]] Primitive archedWall(double radius, double halfWidth, double depth);
[[nodiscard]] Primitive archRing(double innerRadius, double outerRadius, double depth);
/// A flat pane facing +Z, with straight sides below y = 0 and a round top above.
[[nodiscard]] Primitive archedPane(double radius, double sideHeight);

/// Cloth in folds, hanging from the origin and facing +Z.
[[nodiscard]] Primitive banner(double width, double length);

}  // namespace raygauge::hall
