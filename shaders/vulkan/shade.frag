#version 460
#ifdef TRACER_QUERY
#extension GL_EXT_ray_query : require
#endif

#include "vulkan/bindings.glsl"
#include "vulkan/shade.glsl"

layout(location = 0) out vec4 color;

void main() {
    color = shadePixel(uvec2(gl_FragCoord.xy));
}
