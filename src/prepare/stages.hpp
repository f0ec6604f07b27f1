#pragma once

#include "pack/scene_bvh.hpp"
#include "pack/scene_state.hpp"

// The parts of a PackedScene that take meshoptimizer or Embree to make. A runner has neither, and is sent the results.
namespace raygauge {

[[nodiscard]] PackedGeometry packGeometry(const Pose& pose);
[[nodiscard]] LevelsOfDetail buildLevelsOfDetail(const PackedScene& packed);
/// The state must be in its first pose.
[[nodiscard]] SceneBvh buildSceneBvh(const SceneState& state);

}  // namespace raygauge
