#version 460

#include "vulkan/bindings.glsl"
#define VARYING out
#include "vulkan/alpha_varyings.glsl"

layout(push_constant) uniform View {
    mat4 clipFromWorld;
};

// An opaque caster may be drawn with the alpha test or without.
invariant gl_Position;

void main() {
    gl_Position = clipFromWorld * vec4(worldPoint(gl_InstanceIndex, positions[gl_VertexIndex].position), 1.0);
#ifdef ALPHA_TEST
    material = positions[gl_VertexIndex].material;
    texturing = vertexTexturing(gl_VertexIndex);
#endif
}
