#pragma once

#include <optional>

#include "pack/mips.hpp"
#include "raygauge/material.hpp"

namespace raygauge {

/// The image whose alpha decides where a MASK or BLEND material is seen, and so which texels of its textures matter.
struct OpacityMap {
    uint32_t image = 0;           // of Scene::images
    std::optional<float> cutoff;  // the least alpha that is seen; none under BLEND, where alpha is the share seen
    Filter filter = Filter::Linear;

    auto operator<=>(const OpacityMap&) const = default;
};

/// The material's opacity map, if it has one and the texture is laid on the surface in the same way.
[[nodiscard]] std::optional<OpacityMap> opacityMapOver(const Material& material, const Texture& texture);

/// Whether some texels of the map's image are seen less than others.
[[nodiscard]] bool varies(const OpacityMap& map, const Image8& image);

/// For the texels of a texture of any size that lies under the map, whose image is `image`.
[[nodiscard]] TexelVisibility visibilityUnder(const OpacityMap& map, const Image8& image, uint32_t width,
                                              uint32_t height);

}  // namespace raygauge
