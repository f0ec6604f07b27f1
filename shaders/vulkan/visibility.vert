#version 460

#include "vulkan/bindings.glsl"
#define VARYING out
#include "vulkan/alpha_varyings.glsl"

layout(location = 0) flat out uvec2 triangleAndInstance;

// The index names a triangle's corner, and each triangle starts with a corner of its own. So the provoking vertex
// knows the triangle, without gl_PrimitiveID, which is slow or absent on phones.
void main() {
    uint vertex = indices[gl_VertexIndex];
    triangleAndInstance = uvec2(gl_VertexIndex / 3, gl_InstanceIndex);
    gl_Position = frame.clipFromWorld * vec4(worldPoint(gl_InstanceIndex, positions[vertex].position), 1.0);
#ifdef ALPHA_TEST
    material = positions[vertex].material;
    texturing = vertexTexturing(vertex);
#endif
}
