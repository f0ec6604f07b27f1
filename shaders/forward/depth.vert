#version 450

#include "forward/target.glsl"
#include "shading/vertex.glsl"
#include "forward/place_vertex.glsl"

void main() {
    placeVertex();
}
