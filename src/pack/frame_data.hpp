#pragma once

#include "pack/scene_state.hpp"
#include "raygauge/renderer.hpp"
#include "raygauge/settings.hpp"
#include "raygauge/view.hpp"

namespace raygauge {

// Clip space is Vulkan's, with y down. Depth is reversed, 1 at the near plane and 0 far away, which is where floats
// are precise.

/// Looks along -Z, out to infinity. `slope` is the tangent of half the field of view.
[[nodiscard]] glm::dmat4 perspectiveClipFromView(const glm::dvec2& slope, double nearPlane);

[[nodiscard]] glm::dmat4 orthographicClipFromView(const glm::dvec2& halfSize, double nearPlane, double farPlane);

/// From the pixel's centre, in pixels.
[[nodiscard]] glm::dvec2 sampleOffset(uint32_t sample, uint32_t samples);

/// The constants of one sample of one frame.
[[nodiscard]] shader::Frame frameData(const SceneState& state, const Settings& settings, const View& view,
                                      uint32_t sample, const FrameOptions& options);

/// The value of shader::constantFeatures: what this scene needs of the shaders under these settings.
[[nodiscard]] uint32_t shaderFeatures(const SceneState& state, const Settings& settings);

/// Whether any part of the material can be smooth enough to reflect the scene.
[[nodiscard]] bool canMirror(const Material& material, const Settings& settings);

}  // namespace raygauge
