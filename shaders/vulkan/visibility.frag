#version 460

#include "vulkan/bindings.glsl"
#define VARYING in
#include "vulkan/alpha_varyings.glsl"

layout(location = 0) flat in uvec2 triangleAndInstance;
layout(location = 0) out uvec2 visible;

void main() {
#ifdef ALPHA_TEST
    if (isCutOut(material, texturing)) discard;
#endif
    visible = triangleAndInstance;
}
