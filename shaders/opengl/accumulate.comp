#version 450

#include "opengl/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

layout(binding = imageLatest, rgba32f) uniform restrict readonly image2D latest;
layout(binding = imageMean, rgba32f) uniform restrict image2D mean;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
    vec4 value = imageLoad(latest, pixel);
    if (frame.sampleIndex > 0U) value = mix(imageLoad(mean, pixel), value, 1.0 / float(frame.sampleIndex + 1U));
    imageStore(mean, pixel, value);
}
