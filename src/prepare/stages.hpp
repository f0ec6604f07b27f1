#pragma once

#include "pack/scene_bvh.hpp"
#include "pack/scene_state.hpp"

// The parts of a PackedScene that take meshoptimizer or Embree to make. A runner has neither, and is sent the results.
namespace raygauge {

/// What a PreparedScene holds. Throws InputError for an invalid scene.
[[nodiscard]] std::shared_ptr<PackedScene> packScene(Scene scene);

[[nodiscard]] PackedGeometry packGeometry(const Pose& pose);
[[nodiscard]] LevelsOfDetail buildLevelsOfDetail(const PackedScene& packed);
/// The state must be in its first pose.
[[nodiscard]] SceneBvh buildSceneBvh(const SceneState& state);

}  // namespace raygauge
