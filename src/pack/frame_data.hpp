#pragma once

#include "pack/scene_state.hpp"
#include "raygauge/renderer.hpp"
#include "raygauge/technique.hpp"
#include "raygauge/view.hpp"

namespace raygauge {

using ShaderConstants = std::array<uint32_t, shader::constantCount>;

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

/// Numbers the sample for its random numbers, and so picks the pixels that trace in it.
void setNoiseIndex(shader::Frame& frame, RayRate rate, uint32_t index);

/// The factor on radiance in the film. For small floats it is the power of two nearest to the scene's exposure.
[[nodiscard]] float filmScale(const PackedScene& packed, const Settings& settings);

/// The shaders' specialization constants: the technique's choices, and what this scene needs under these settings.
[[nodiscard]] ShaderConstants shaderConstants(const SceneState& state, const Choices& choices,
                                              const Settings& settings);

/// Whether any part of the material can be smooth enough to reflect the scene.
[[nodiscard]] bool canMirror(const Material& material, const Settings& settings);

/// Whether any material can be smooth enough for Settings::glossyRoughness.
[[nodiscard]] bool hasGlossyMaterial(const Scene& scene, const Settings& settings);

}  // namespace raygauge
