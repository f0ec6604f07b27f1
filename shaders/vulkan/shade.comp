#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
#ifdef TRACER_QUERY
#extension GL_EXT_ray_query : require
#endif
#define COOPERATIVE_LANES

#include "vulkan/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

#include "vulkan/band.glsl"
#include "vulkan/shade.glsl"

// A few tiles, of glass or of distant detail, take a hundred times as long as the rest. They tend to lie near the
// horizon, and the frame ends sooner when they start first.
uvec2 middleRowsFirst(uvec2 tile) {
    uint middle = gl_NumWorkGroups.y / 2U;
    return uvec2(tile.x, tile.y % 2U == 0U ? middle + tile.y / 2U : middle - 1U - tile.y / 2U);
}

// Gives a subgroup of any size a compact block of the tile.
uvec2 zOrder(uint index) {
    uvec2 bits = uvec2(index, index >> 1);
    return (bits & 1U) | (bits >> 1 & 2U) | (bits >> 2 & 4U);
}

void main() {
    uvec2 pixel = bandCorner + tileSide * middleRowsFirst(gl_WorkGroupID.xy) + zOrder(gl_LocalInvocationIndex);
    vec4 color = shadePixel(pixel);
    if (all(lessThan(pixel, frame.size))) imageStore(film, ivec2(pixel), color);
}
