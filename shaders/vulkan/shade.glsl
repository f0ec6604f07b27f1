// What the three stages that shade a whole screen share. Specialization constants make the technique's choices, and the
// driver drops the code of the others.
#include "vulkan/probe_bindings.glsl"
#include "trace/tracer.glsl"
#ifdef SPLIT
#include "signals/split_path.glsl"
#else
#include "trace/path.glsl"
#endif

#ifndef TILE_INPUTS
// `invocation` counts from the band's corner.
void shadeAndStore(uvec2 invocation) {
#ifdef SPLIT
    shadeSplitPixel(ivec2(beginSparsePixel(bandCorner, invocation)));
#else
    uvec2 pixel = bandCorner + invocation;
    vec4 color = shadePixel(pixel);
    if (all(lessThan(pixel, frame.size))) imageStore(film, ivec2(pixel), color);
#endif
}
#endif
