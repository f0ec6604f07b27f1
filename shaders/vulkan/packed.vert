#version 460

#include "vulkan/bindings.glsl"
#include "shading/vertex.glsl"
#define VARYING out
#include "vulkan/packed_varyings.glsl"

// Indexed by corner, like visibility.vert.
void main() {
    uint vertex = indices[gl_VertexIndex];
    uint instance = gl_InstanceIndex;
    VertexAttributes own = attributes[vertex];
    vec3 position = worldPoint(instance, positions[vertex].position);
    gl_Position = frame.clipFromWorld * vec4(position, 1.0);

    triangleInstanceMaterial = uvec3(gl_VertexIndex / 3, instance, positions[vertex].material);
    fromEye = position - frame.eye;
    plane = tangentPlane(instance, own.normal, fromEye);
    tangent = decodeTangent(own.tangent);
    tangent = vec4(worldDirection(instance, tangent.xyz), isMirrored(instance) ? -tangent.w : tangent.w);
    texturing = vertexTexturing(vertex);
}
