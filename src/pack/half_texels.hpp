#pragma once

#include <glm/packing.hpp>
#include <glm/vec2.hpp>
#include <vector>

#include "raygauge/image.hpp"

namespace raygauge {

/// The image as RGBA16F.
[[nodiscard]] inline std::vector<glm::uvec2> halfTexels(const Image& image) {
    std::vector<glm::uvec2> texels;
    texels.reserve(image.pixels.size());
    for (const glm::vec4& p : image.pixels)
        texels.emplace_back(glm::packHalf2x16({p.r, p.g}), glm::packHalf2x16({p.b, p.a}));
    return texels;
}

}  // namespace raygauge
