#version 460
// Its rays scatter, so lanes have nothing to share, and it asks for no subgroup operations: any device can run it.
#ifdef TRACER_QUERY
#extension GL_EXT_ray_query : require
#endif

#include "vulkan/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

#include "vulkan/soft.glsl"

void main() {
    uvec2 pixel = bandCorner + gl_GlobalInvocationID.xy;
    if (all(lessThan(pixel, frame.size))) imageStore(film, ivec2(pixel), sampleSoftPixel(pixel));
}
