#version 460
// The build defines SPLIT for the kernel that writes signals and terms, in place of the film.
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
#include "vulkan/tile_order.glsl"

void main() {
    shadeAndStore(shadedPixel());
}
