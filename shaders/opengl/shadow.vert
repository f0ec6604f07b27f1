#version 450

#include "opengl/bindings.glsl"
#include "shading/vertex.glsl"

uniform mat4 clipFromWorld;

#ifdef ALPHA_TEST
layout(location = 0) flat out uint drawnMaterial;
layout(location = 1) out vec4 vertexUvs;
layout(location = 2) out vec4 vertexColor;
#endif

void main() {
    gl_Position = clipFromWorld * vec4(worldPoint(instanceIndex, positions[vertexIndex].position), 1.0);
#ifdef ALPHA_TEST
    Texturing texturing = vertexTexturing(vertexIndex);
    drawnMaterial = positions[vertexIndex].material;
    vertexUvs = texturing.uvs;
    vertexColor = texturing.color;
#endif
}
