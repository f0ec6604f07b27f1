#version 460
// Makes some levels of the depth pyramids of many tiles, from the image or from the level below. The build defines LAYERS
// for an image that has them.
#include "vulkan/arrays.glsl"
#include "culling/tile_pyramid.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

layout(push_constant) uniform Arguments {
    TilePyramidArguments arguments;
};

#ifdef LAYERS
layout(binding = bindingDepth) uniform sampler2DArray depth;
#else
layout(binding = bindingDepth) uniform sampler2D depth;
#endif

ARRAY_OF(DepthTile, 16);

#define ownPyramid(size, level, texel) Writablefloat(arguments.pyramids).at[gl_WorkGroupID.z * tilePyramidTexels + pyramidIndex(size, level, texel)]

shared float least[tileSide][tileSide];

// Of 2x2 pixels. Only a tile that is a whole layer can have an odd size, and there the sampler repeats the edge.
float leastInQuad(DepthTile tile, uvec2 first) {
    vec2 place = vec2(tile.corner + first + 1U) / vec2(textureSize(depth, 0).xy);
#ifdef LAYERS
    vec4 quad = textureGather(depth, vec3(place, tile.layer));
#else
    vec4 quad = textureGather(depth, place);
#endif
    return min(min(quad.x, quad.y), min(quad.z, quad.w));
}

float fromImage(DepthTile tile, uvec2 texel) {
    uint side = 2U << tileShift(tile.size);
    uvec2 end = min((texel + 1U) * side, tile.size);
    float value = noRange;
    for (uint y = texel.y * side; y < end.y; y += 2U) {
        for (uint x = texel.x * side; x < end.x; x += 2U) value = min(value, leastInQuad(tile, uvec2(x, y)));
    }
    return value;
}

float fromBelow(uvec2 size, uint level, uvec2 texel) {
    float value = noRange;
    for (uint i = 0U; i < 4U; ++i) {
        value = min(value, ownPyramid(size, level - 1U, min(2U * texel + uvec2(i & 1U, i >> 1), lastPyramidTexel(size, level - 1U))));
    }
    return value;
}

void main() {
    DepthTile tile = DepthTileArray(arguments.tiles).at[gl_WorkGroupID.z];
    uvec2 size = reducedTile(tile.size);
    uvec2 texel = gl_GlobalInvocationID.xy;
    uvec2 own = gl_LocalInvocationID.xy;
    uint endLevel = min(arguments.firstLevel + tilePyramidLevelsAtOnce, pyramidLevels(size));
    if (arguments.firstLevel >= endLevel) return;

    // What lies past the tile's edge repeats the edge, which changes no least value.
    uvec2 inside = min(texel, lastPyramidTexel(size, arguments.firstLevel));
    float value = arguments.firstLevel == 0U ? fromImage(tile, inside) : fromBelow(size, max(arguments.firstLevel, 1U), inside);
    for (uint level = arguments.firstLevel, step = 1U; level < endLevel; ++level, step *= 2U) {
        if (own % step == uvec2(0U) && all(lessThanEqual(texel / step, lastPyramidTexel(size, level)))) ownPyramid(size, level, texel / step) = value;
        least[own.y][own.x] = value;
        barrier();
        uvec2 other = (own ^ step) % tileSide;
        value = min(min(value, least[own.y][other.x]), min(least[other.y][own.x], least[other.y][other.x]));
        barrier();
    }
}
