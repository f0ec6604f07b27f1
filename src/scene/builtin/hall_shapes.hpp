#pragma once

#include "raygauge/scene.hpp"

// Things that stand have their foot at the origin. Arches spring from y = 0 and are seen along Z.
namespace raygauge::hall {

/// Adds a part to a shape, turned about +Y and then moved.
void put(Primitive& whole, const Primitive& part, const glm::vec3& position, float degrees = 0.0F);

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
