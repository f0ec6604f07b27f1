#version 450

#include "forward/target.glsl"
#include "shading/debug_view.glsl"
#include "shading/sky.glsl"
#include "forward/cube_faces.glsl"

layout(location = 0) in vec3 ahead;
layout(location = 0) out vec4 color;

void main() {
    float cosine = inversesqrt(dot(ahead, ahead));
    float spread = sampleWidth() * length(dFdx(ahead)) * cosine * sqrt(cosine);
    color = vec4(storedRadiance(skyRadiance(ahead, spread)), 0.0);
    if (!drawsProbe && (showsFirstSurface() || showsRayWork())) color.rgb = vec3(0.0);
    if (!drawsProbe && shows(debugCubeFaces)) color.rgb = toFilm(cubeFacesAt(floor(gl_FragCoord.xy)));
}
