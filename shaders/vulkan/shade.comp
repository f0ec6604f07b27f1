#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
#ifdef BACKEND_QUERY
#extension GL_EXT_ray_query : require
#endif
#define COOPERATIVE_LANES

#include "vulkan/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

#include "vulkan/band.glsl"
#include "vulkan/technique.glsl"

void main() {
    uvec2 pixel = bandCorner + gl_GlobalInvocationID.xy;
    vec4 color = shadePixel(pixel);
    if (all(lessThan(pixel, frame.size))) imageStore(result, ivec2(pixel), color);
}
