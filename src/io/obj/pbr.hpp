#pragma once

#include "io/obj/mtl.hpp"
#include "raygauge/material.hpp"

namespace raygauge::obj {

/// The metallic-roughness material nearest to a Phong one, without its textures.
[[nodiscard]] Material pbrFrom(const MtlMaterial& mtl);

}  // namespace raygauge::obj
