#include "scene/builtin/hall_materials.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <utility>

#include "base/angles.hpp"
#include "base/parallel.hpp"
#include "scene/assemble.hpp"
#include "scene/cube_faces.hpp"
#include "scene/noise.hpp"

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
    const glm::vec3 stone = glm::mix(glm::vec3(0.54F, 0.46F, 0.38F), glm::vec3(0.74F, 0.67F, 0.58F), tone);
    return {glm::mix(glm::vec3(0.40F, 0.35F, 0.30F), stone, face), 0.008F * face + 0.008F * grain};
}

/// Pale octagons, with a small dark square where four meet.
Texel tileTexel(glm::vec2 uv) {
    const glm::vec2 grid = 2.0F * uv;
    const glm::vec2 fromCorner = glm::abs(grid - glm::round(grid));
    const float outsideSquare = (fromCorner.x + fromCorner.y - 0.17F) / std::numbers::sqrt2_v<float>;
    const float vein = veins(uv + 0.37F * glm::floor(grid));
    const glm::vec3 pale = glm::mix(glm::vec3(0.78F, 0.74F, 0.68F), glm::vec3(0.68F, 0.63F, 0.57F), vein) *
                           (0.92F + 0.08F * cellNoise(glm::ivec2(grid)));
    const glm::vec3 stone = outsideSquare < 0.0F ? glm::vec3(0.16F, 0.25F, 0.27F) : pale;
    const float toJoint = outsideSquare < 0.0F ? -outsideSquare : std::min({outsideSquare, fromCorner.x, fromCorner.y});
    const float face = glm::smoothstep(0.002F, 0.010F, toJoint);
    return {glm::mix(glm::vec3(0.40F, 0.37F, 0.33F), stone, face), 0.001F * face};
}

/// Two rings of round panes about a boss, on a ground of small blue ones. Its centre is where the pattern repeats.
Texel roseTexel(glm::vec2 uv) {
    struct Ring {
        float panes, radius, paneRadius;
        glm::vec3 rim, heart;
    };
    constexpr std::array<Ring, 3> rings{{{1, 0.0F, 0.21F, {1.0F, 0.62F, 0.15F}, {1.0F, 0.95F, 0.70F}},
                                         {8, 0.41F, 0.155F, {0.85F, 0.12F, 0.16F}, {1.0F, 0.55F, 0.30F}},
                                         {12, 0.78F, 0.19F, {0.12F, 0.48F, 0.72F}, {0.55F, 0.90F, 0.90F}}}};
    const glm::vec2 point = 2.0F * (uv - glm::round(uv));
    const float turns = std::atan2(point.x, point.y) / (2 * pi);
    const float shade = 0.7F + 0.3F * cellNoise(glm::ivec2(glm::floor(glm::vec2(48 * turns, 14 * glm::length(point)))));
    glm::vec3 glass{0.22F, 0.24F, 0.66F};
    float toLead = 1.0F;
    for (const Ring& ring : rings) {
        const float angle = std::round(turns * ring.panes) / ring.panes * 2 * pi;
        const float distance = glm::distance(point, ring.radius * glm::vec2(std::sin(angle), std::cos(angle)));
        if (distance < ring.paneRadius) glass = glm::mix(ring.heart, ring.rim, distance / ring.paneRadius);
        toLead = std::min(toLead, std::abs(distance - ring.paneRadius));
    }
    return {glass * shade * glm::smoothstep(0.012F, 0.026F, toLead)};
}

Texel marbleTexel(glm::vec2 uv) {
    return {glm::mix(glm::vec3(0.83F, 0.80F, 0.75F), glm::vec3(0.73F, 0.69F, 0.64F), veins(uv))};
}

Texel sandTexel(glm::vec2 uv) {
    const float drift = repeatingNoise(uv, 8, 3);
    const float grain = repeatingNoise(uv, 64, 2);
    return {glm::mix(glm::vec3(0.62F, 0.50F, 0.35F), glm::vec3(0.78F, 0.67F, 0.50F), 0.5F * (drift + grain)),
            0.05F * drift + 0.006F * grain};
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

Material roseWindow(Scene& scene, float diameter) {
    Material glass = textured(scene, {.name = "rose", .baseColor = {0, 0, 0, 1}, .emission = glm::vec3(0.8F)},
                              {.texel = roseTexel, .size = 512, .metres = diameter});
    std::swap(glass.baseColorTexture, glass.emissionTexture);
    return glass;
}

Material palmFrond(Scene& scene) {
    return textured(scene, {.name = "frond", .roughness = 0.5F, .alphaMode = AlphaMode::Mask, .doubleSided = true},
                    {.texel = frondTexel});
}

Material sand(Scene& scene) {
    return textured(scene, {.name = "sand"}, {.texel = sandTexel, .metres = 3.0F, .relief = true});
}

Material gold() {
    return {.name = "gold", .baseColor = {0.85F, 0.52F, 0.14F, 1.0F}, .metallic = 0.7F, .roughness = 0.35F};
}

Material silver() {
    return {.name = "silver", .baseColor = {0.95F, 0.95F, 0.95F, 1.0F}, .metallic = 1.0F, .roughness = 0.0F};
}

Material glowing(const glm::vec3& color) {
    return {.name = "lamp", .baseColor = {0.0F, 0.0F, 0.0F, 1.0F}, .emission = 4.0F * color};
}

CubeSky duskSky() {
    return paintCube(128, [](uint32_t face, glm::vec2 uv) {
        const glm::vec3 direction = cubeDirection(face, uv);
        const float height = std::abs(direction.y);
        const glm::vec3 clear =
            glm::mix(glm::vec3(0.012F, 0.035F, 0.11F), glm::vec3(0.06F, 0.075F, 0.13F), std::exp(-3.0F * height));
        if (direction.y < 0.0F)
            return glm::mix(clear, glm::vec3(0.07F, 0.05F, 0.04F), glm::smoothstep(0.0F, 0.2F, height));
        const float cloud = fractalNoise(glm::vec2(1.5F * direction.x, 3.0F * direction.z) / (height + 0.2F), 4);
        return glm::mix(clear, glm::vec3(0.20F, 0.10F, 0.10F), 0.7F * glm::smoothstep(0.5F, 0.8F, cloud));
    });
}

}  // namespace raygauge::hall
