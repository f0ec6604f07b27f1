#version 460
#include "vulkan/bindings.glsl"
#include "upscale/upscale.glsl"

layout(location = 0) out vec4 color;

void main() {
    color = upscaled(uvec2(gl_FragCoord.xy));
}
