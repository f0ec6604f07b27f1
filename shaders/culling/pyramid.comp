#version 460
// Makes one level of a depth pyramid, from the image or from the level below.
#include "vulkan/bindings.glsl"
#include "culling/pyramid.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

layout(push_constant) uniform Arguments {
    uvec2 pyramid;
    uint level;
} arguments;

layout(binding = bindingDepth) uniform sampler2D depth;

float below(uvec2 texel) {
    if (arguments.level == 0U) return texelFetch(depth, ivec2(min(texel, frame.size - 1U)), 0).x;
    uint level = arguments.level - 1U;
    return pyramidTexel(arguments.pyramid, frame.size, level, min(texel, lastPyramidTexel(frame.size, level)));
}

void main() {
    uvec2 texel = gl_GlobalInvocationID.xy;
    if (any(greaterThan(texel, lastPyramidTexel(frame.size, arguments.level)))) return;
    float least = noRange;
    for (uint i = 0U; i < 4U; ++i) least = min(least, below(2U * texel + uvec2(i & 1U, i >> 1)));
    pyramidTexel(arguments.pyramid, frame.size, arguments.level, texel) = least;
}
