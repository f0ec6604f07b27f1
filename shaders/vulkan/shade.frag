#version 460
#ifdef BACKEND_QUERY
#extension GL_EXT_ray_query : require
#endif

#include "vulkan/bindings.glsl"
#define IN_RENDER_PASS
#include "vulkan/technique.glsl"

layout(location = 0) out vec4 color;

void main() {
    color = shadePixel(uvec2(gl_FragCoord.xy));
}
