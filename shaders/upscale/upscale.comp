#version 460
#include "vulkan/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

#include "upscale/upscale.glsl"

layout(binding = bindingFilm) uniform restrict writeonly image2D large;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (all(lessThan(pixel, outputSize))) imageStore(large, ivec2(pixel), upscaled(pixel));
}
