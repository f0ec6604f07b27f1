#pragma once

#include "raygauge/image.hpp"

// MTL's maps, recast as the ones that glTF materials have. Where two are combined, the larger sets the size.
namespace raygauge::obj {

/// The colour map, or white, with the mask's alpha channel or, if the mask is opaque, its grey as alpha.
[[nodiscard]] Image8 withMask(const Image8* color, const Image8& mask);

/// A grey map is read as heights. A coloured one is a normal map already, as most exporters' are.
[[nodiscard]] Image8 normalMapFrom(const Image8& bump);

/// Either map may be null, which gives 1. With `isGloss`, white in the first map means smooth.
[[nodiscard]] Image8 packMetallicRoughness(const Image8* roughness, bool isGloss, const Image8* metallic);

}  // namespace raygauge::obj
