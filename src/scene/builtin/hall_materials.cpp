#include "scene/builtin/hall_materials.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/assemble.hpp"
#include "scene/noise.hpp"
#include "scene/parallel.hpp"

namespace raygauge::hall {
namespace {

struct Texel {
    glm::vec3 srgb{1.0F};
    float height = 0.0F;  // metres
    float alpha = 1.0F;
};

struct Pattern {
    std::function<Texel(glm::vec2)> texel;  // over the unit square, and repeating
    uint32_t size = 256;
    float metres = 1.0F;
    bool relief = false;
};

glm::u8vec4 quantize(const glm::vec4& value) {
    return glm::clamp(value, 0.0F, 1.0F) * 255.0F + 0.5F;
}

Image8 normalMap(const Raster<float>& heights, float metresPerTexel) {
    const uint32_t size = heights.width;
    Image8 normals(size, size);
    for (uint32_t y = 0; y < size; ++y) {
        for (uint32_t x = 0; x < size; ++x) {
            const float riseRight = heights.at((x + 1) % size, y) - heights.at((x + size - 1) % size, y);
            const float riseUp = heights.at(x, (y + size - 1) % size) - heights.at(x, (y + 1) % size);
            const glm::vec3 normal = glm::normalize(glm::vec3(-riseRight, -riseUp, 2 * metresPerTexel));
            normals.at(x, y) = quantize(glm::vec4(normal * 0.5F + 0.5F, 1.0F));
        }
    }
    return normals;
}

Material textured(Scene& scene, Material material, const Pattern& pattern) {
    const auto side = static_cast<float>(pattern.size);
    Image8 colors(pattern.size, pattern.size);
    Raster<float> heights(pattern.size, pattern.size);
    parallelFor(pattern.size, [&](size_t y) {
        for (uint32_t x = 0; x < pattern.size; ++x) {
            const Texel texel = pattern.texel((glm::vec2(x, y) + 0.5F) / side);
            colors.at(x, y) = quantize(glm::vec4(texel.srgb, texel.alpha));
            heights.at(x, y) = texel.height;
        }
    });
    const auto texture = [&](Image8 image) {
        return Texture{.image = add(scene.images, std::move(image)), .transform = glm::mat3x2(1 / pattern.metres)};
    };
    material.baseColorTexture = texture(std::move(colors));
    if (pattern.relief) material.normalTexture = texture(normalMap(heights, pattern.metres / side));
    return material;
}

float repeatingNoise(glm::vec2 uv, int features, int octaves) {
    return fractalNoise(uv * static_cast<float>(features), octaves, features);
}

/// How far a point of a grid is from its cell's border, in cells of this shape.
float borderDistance(glm::vec2 point, glm::vec2 cellSize) {
    const glm::vec2 distances = (0.5F - glm::abs(glm::fract(point) - 0.5F)) * cellSize;
    return std::min(distances.x, distances.y);
}

/// 1 on a marble's veins, falling to 0 between them.
float veins(glm::vec2 uv) {
    return std::exp(-28.0F * std::abs(repeatingNoise(uv, 4, 5) - 0.5F));
}

Texel sandstoneTexel(glm::vec2 uv) {
    constexpr glm::vec2 blocks{3.0F, 6.0F};
    glm::vec2 grid = uv * blocks;
    grid.x = std::fmod(grid.x + std::floor(grid.y) / 2, blocks.x);
    const float grain = repeatingNoise(uv, 32, 3);
    const float face = glm::smoothstep(0.002F, 0.008F, borderDistance(grid, 1.0F / blocks) + 0.004F * (grain - 0.5F));
    const float tone = 0.6F * cellNoise(glm::ivec2(grid)) + 0.4F * grain;
    const glm::vec3 stone = glm::mix(glm::vec3(0.66F, 0.57F, 0.47F), glm::vec3(0.82F, 0.75F, 0.65F), tone);
    return {glm::mix(glm::vec3(0.50F, 0.45F, 0.39F), stone, face), 0.008F * face + 0.008F * grain};
}

Texel tileTexel(glm::vec2 uv) {
    const glm::vec2 grid = 2.0F * glm::vec2(uv.x + uv.y, uv.x - uv.y);
    const glm::ivec2 tile(glm::floor(grid));
    const bool dark = (tile.x + tile.y) % 2 != 0;
    const float vein = veins(uv + 0.25F * glm::vec2(tile));
    const glm::vec3 stone = dark ? glm::mix(glm::vec3(0.44F, 0.40F, 0.36F), glm::vec3(0.54F, 0.50F, 0.45F), vein)
                                 : glm::mix(glm::vec3(0.80F, 0.77F, 0.71F), glm::vec3(0.68F, 0.64F, 0.58F), vein);
    const float face = glm::smoothstep(0.003F, 0.016F, borderDistance(grid, glm::vec2(1.0F)));
    return {glm::mix(glm::vec3(0.30F, 0.28F, 0.25F), stone, face), 0.002F * face};
}

Texel marbleTexel(glm::vec2 uv) {
    return {glm::mix(glm::vec3(0.88F, 0.85F, 0.80F), glm::vec3(0.78F, 0.74F, 0.69F), veins(uv))};
}

Texel frondTexel(glm::vec2 uv) {
    constexpr float leaflets = 15.0F;
    const float across = 2 * std::abs(uv.x - 0.5F);
    const float along = (uv.y - 0.16F * across - 0.2F) / 0.76F;  // leaflets sweep forwards, above a bare stalk
    const float reach = along > 0.0F && along < 1.0F ? 0.96F * std::sqrt(std::sin(0.4F + 2.7F * along)) : 1e-6F;
    const float fromMidrib = 2 * std::abs(glm::fract(along * leaflets) - 0.5F);
    const float outwards = across / reach;
    const float insideLeaflet = 0.85F * (1 - outwards * outwards) - fromMidrib;
    const float insideStalk = 12 * (0.04F * (1.3F - uv.y) - across);
    const glm::vec3 green = glm::mix(glm::vec3(0.20F, 0.42F, 0.15F), glm::vec3(0.45F, 0.62F, 0.22F),
                                     0.6F * across + 0.3F * (1 - fromMidrib));
    return {.srgb = green, .alpha = 0.5F + 2 * std::max(insideLeaflet, insideStalk)};
}

}  // namespace

Material sandstoneBlocks(Scene& scene) {
    return textured(scene, {.name = "sandstone", .roughness = 0.85F},
                    {.texel = sandstoneTexel, .size = 512, .metres = 2.4F, .relief = true});
}

Material floorTiles(Scene& scene) {
    return textured(scene, {.name = "tiles", .roughness = 0.28F},
                    {.texel = tileTexel, .size = 512, .metres = 1.6F, .relief = true});
}

Material paleMarble(Scene& scene) {
    return textured(scene, {.name = "marble", .roughness = 0.45F}, {.texel = marbleTexel, .metres = 1.5F});
}

Material palmFrond(Scene& scene) {
    return textured(scene, {.name = "frond", .roughness = 0.5F, .alphaMode = AlphaMode::Mask, .doubleSided = true},
                    {.texel = frondTexel});
}

}  // namespace raygauge::hall
