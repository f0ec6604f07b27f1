#version 460

#include "vulkan/bindings.glsl"
#include "vulkan/provoking_vertex.glsl"
#define VARYING out
#include "vulkan/alpha_varyings.glsl"

layout(location = 0) flat out uvec2 triangleAndInstance;

void main() {
    uvec2 source = vertexAndTriangle();
    uint vertex = source.x;
    triangleAndInstance = uvec2(source.y, gl_InstanceIndex);
    gl_Position = frame.clipFromWorld * vec4(worldPoint(gl_InstanceIndex, positions[vertex].position), 1.0);
#ifdef ALPHA_TEST
    material = positions[vertex].material;
    texturing = vertexTexturing(vertex);
#endif
}
