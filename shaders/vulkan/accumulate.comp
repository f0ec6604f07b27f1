#version 460
// Keeps the mean of a frame's samples in the history image.

#include "vulkan/bindings.glsl"
#include "shading/film.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

layout(binding = bindingFilm) uniform sampler2D film;
layout(binding = bindingHistory, rgba32f) uniform restrict image2D mean;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    vec4 value = texelFetch(film, pixel, 0);
    if (has(featureSmallFloatFilm)) value = min(value, largestSmallFloat);  // blending may have overflowed
    if (frame.sampleIndex > 0U) value = mix(imageLoad(mean, pixel), value, 1.0 / float(frame.sampleIndex + 1U));
    imageStore(mean, pixel, value);
}
