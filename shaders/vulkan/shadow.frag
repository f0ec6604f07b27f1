#version 460

#include "vulkan/bindings.glsl"
#define VARYING in
#include "vulkan/alpha_varyings.glsl"

void main() {
    if (lightPasses(material, texturing, uvec2(gl_FragCoord.xy))) discard;
}
