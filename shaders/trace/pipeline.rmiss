#version 460
#extension GL_EXT_ray_tracing : require

#include "vulkan/bindings.glsl"
#include "trace/payload.glsl"

layout(location = 0) rayPayloadInEXT uvec4 payload;

void main() {
    payload.x = noTriangle;
}
