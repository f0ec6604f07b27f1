#include "scene/sky_filter.hpp"

#include <algorithm>
#include <cmath>

#include "base/vectors.hpp"
#include "scene/cube_faces.hpp"

namespace raygauge {
namespace {

/// The texel at this place along the Z-order curve, on which a quadtree's siblings are neighbours.
glm::uvec2 zOrderTexel(uint32_t index) {
    glm::uvec2 texel(0);
    for (uint32_t bit = 0; index != 0; ++bit, index >>= 2U) texel |= glm::uvec2(index & 1U, (index >> 1U) & 1U) << bit;
    return texel;
}

}  // namespace

SkyFilter::SkyFilter(const CubeSky& sky) {
    const uint32_t size = sky.faces[0].width;
    const float side = 1.0F / static_cast<float>(size);
    std::vector<Cell>& leaves = levels_.emplace_back(size_t{cubeFaceCount} * size * size);
    for (uint32_t index = 0; index < size * size; ++index) {
        const glm::uvec2 texel = zOrderTexel(index);
        const glm::vec2 uv = (glm::vec2(texel) + 0.5F) * side;
        const float solidAngle = cubeSolidAngle(uv, side);
        for (uint32_t face = 0; face < cubeFaceCount; ++face) {
            const glm::vec3 radiance = sky.faces[face].at(texel.x, texel.y);
            leaves[face * size * size + index] = {solidAngle * glm::vec4(radiance, 1.0F), cubeDirection(face, uv)};
        }
    }
    while (levels_.back().size() > cubeFaceCount) {
        const std::vector<Cell>& children = levels_.back();
        std::vector<Cell> parents(children.size() / 4);
        for (size_t index = 0; index < children.size(); ++index) {
            const Cell& child = children[index];
            constexpr float darkWeight = 1e-9F;  // keeps the weighted direction of a black cell defined
            parents[index / 4].sum += child.sum;
            parents[index / 4].direction += child.direction * (luminance(child.sum) + darkWeight * child.sum.a);
        }
        for (Cell& parent : parents) parent.direction = glm::normalize(parent.direction);
        levels_.push_back(std::move(parents));
    }
    std::ranges::reverse(levels_);
}

glm::vec4 SkyFilter::gather(const Lobe& lobe, size_t level, size_t first, size_t count) const {
    constexpr float widestCore = 0.25F;  // wider lobes get no coarser cells, as they end sharply at the horizon
    const float cellAngle = 2.0F / static_cast<float>(1U << level);
    const float splitChord = cellAngle / lobe.coarseness - std::min(lobe.alpha, widestCore);
    const bool canSplit = splitChord > 0.0F && level + 1 < levels_.size();
    const float splitCosine = canSplit ? std::max(1 - splitChord * splitChord / 2, -cellAngle) : 2.0F;
    const float narrowing = (lobe.alpha * lobe.alpha - 1) / 2;

    glm::vec4 sum(0.0F);
    for (size_t index = first; index < first + count; ++index) {
        const Cell& cell = levels_[level][index];
        const float cosine = glm::dot(cell.direction, lobe.axis);
        if (cosine > splitCosine) {
            sum += gather(lobe, level + 1, 4 * index, 4);
        } else if (cosine > 0.0F) {
            const float ggxRoot = 1 + narrowing * (1 + cosine);
            sum += cell.sum * (cosine / (ggxRoot * ggxRoot));
        }
    }
    return sum;
}

CubeSky SkyFilter::blur(float roughness, uint32_t size) const {
    // A small map can afford a finer sum for each of its texels.
    const float coarseness = std::sqrt(static_cast<float>(size)) / 16;
    return paintCube(size, [&](uint32_t face, glm::vec2 uv) {
        const glm::vec4 sum = gather({cubeDirection(face, uv), roughness * roughness, coarseness}, 0, 0, cubeFaceCount);
        return glm::vec3(sum) / sum.a;
    });
}

glm::vec3 physicalRadiance(const glm::vec4& pixel) {
    constexpr float largestHalf = 65504.0F;  // an infinity is a sun that overflowed a half-float file
    constexpr float brightest = 1e20F;       // leaves room to sum them
    const auto clean = [&](float value) {
        if (!(value > 0.0F)) return 0.0F;
        return std::isinf(value) ? largestHalf : std::min(value, brightest);
    };
    return {clean(pixel.r), clean(pixel.g), clean(pixel.b)};
}

}  // namespace raygauge
