#pragma once

#include <cstdint>
#include <string_view>

#include "raygauge/scene.hpp"

namespace raygauge {

/// Turns the nodes of this name, and those below them, into perfect mirrors. Throws InputError if that is no mesh.
void makeMirror(Scene& scene, std::string_view nodeName);

/// Gives this range to each point and spot light that has none.
void limitLightRange(Scene& scene, float range);

inline constexpr uint32_t maxScatteredLights = 65536;

/// Adds point lights inside the scene, near its surfaces. The same seed gives the same lights. Their range shrinks as
/// their count grows, so that about eight reach each point. Their intensity suits the scene's falloff, so set that
/// first.
void scatterLights(Scene& scene, uint32_t count, uint32_t seed = 1);

/// Chooses the animations that play: one by its name or index, several with commas between them, or "all". Text that
/// is an animation's whole name always means that animation. Throws InputError, listing them, if there is no such one.
void selectAnimation(Scene& scene, std::string_view selection);

}  // namespace raygauge
