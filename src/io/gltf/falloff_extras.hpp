#pragma once

#include "io/gltf/container.hpp"
#include "raygauge/light.hpp"

// glTF knows one falloff. Ours is kept in the root's `extras.raygauge.falloff`, which other programs pass over.
namespace raygauge::gltf {

[[nodiscard]] Falloff readFalloff(const Json& root);

void writeFalloff(Json& root, const Falloff& falloff);

/// The shortest decimal that reads back as this float: 0.6, not 0.6000000238418579.
[[nodiscard]] double asWritten(float value);

}  // namespace raygauge::gltf
