#version 460

#include "vulkan/bindings.glsl"
#include "shading/vertex.glsl"
#include "vulkan/provoking_vertex.glsl"
#define VARYING out
#include "vulkan/packed_varyings.glsl"

void main() {
    uvec2 source = vertexAndTriangle();
    uint vertex = source.x;
    uint instance = gl_InstanceIndex;
    VertexAttributes own = attributes[vertex];
    vec3 position = worldPoint(instance, positions[vertex].position);
    gl_Position = frame.clipFromWorld * vec4(position, 1.0);

    triangleInstanceMaterial = uvec3(source.y, instance, positions[vertex].material);
    fromEye = position - frame.eye;
    plane = tangentPlane(instance, own.normal, fromEye);
    tangent = decodeTangent(own.tangent);
    tangent = vec4(worldDirection(instance, tangent.xyz), isMirrored(instance) ? -tangent.w : tangent.w);
    texturing = vertexTexturing(vertex);
}
