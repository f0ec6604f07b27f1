#version 450

#include "forward/target.glsl"
#include "shading/vertex.glsl"
#include "forward/place_vertex.glsl"
#define VARYING out
#include "forward/varyings.glsl"

void main() {
    uint instance = drawnInstance();
    fromEye = placeVertex();
    drawnMaterial = positions[vertexIndex].material;
    shownProbe = instanceIndex >> drawProbeShift;
    windingFlipped = isMirrored(instance) != drawsProbe ? 1U : 0U;  // cube maps are left-handed

    cornerDistance = has(featureRays) ? length(fromEye) : 0.0;
    vertexPlane = tangentPlane(instance, attributes[vertexIndex].normal, fromEye);
    vertexTangent = vec4(0.0);
    if (has(1U << slotNormal)) {
        vec4 tangent = decodeTangent(attributes[vertexIndex].tangent);
        vertexTangent = vec4(worldDirection(instance, tangent.xyz), isMirrored(instance) ? -tangent.w : tangent.w);
    }
    Texturing texturing = vertexTexturing(vertexIndex);
    vertexUvs = texturing.uvs;
    vertexColor = texturing.color;
}
