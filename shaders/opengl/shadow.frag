#version 450

#include "opengl/bindings.glsl"
#include "shading/alpha.glsl"

layout(location = 0) flat in uint drawnMaterial;
layout(location = 1) in vec4 vertexUvs;
layout(location = 2) in vec4 vertexColor;

void main() {
    if (lightPasses(drawnMaterial, Texturing(vertexUvs, vertexColor), uvec2(gl_FragCoord.xy))) discard;
}
