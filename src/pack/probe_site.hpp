#pragma once

#include "pack/scene_state.hpp"

namespace raygauge {

/// Where the probe of an instance's triangles should stand, in their mesh's space, if not at `center`. That is so for a
/// flat mirror with something on its middle, which would hide the rest of the scene or, from inside, itself.
[[nodiscard]] std::optional<glm::vec3> clearerSite(const SceneState& state, Range triangles, uint32_t instance,
                                                   const glm::vec3& center);

}  // namespace raygauge
