#version 450

#include "forward/target.glsl"
#include "shading/vertex.glsl"
#include "forward/place_vertex.glsl"

layout(location = 0) out vec3 ahead;  // one metre deep

// One triangle that covers the target, at the far plane. For a probe, the instance is the face.
void main() {
    vec2 corner = 4.0 * vec2(vertexIndex & 1U, vertexIndex >> 1U) - 1.0;
#ifdef CUBE_FACES
    uint face = instanceIndex;
    selectFace(face);
    if ((probeSet.probes[targetProbe].staleFaces & (1U << face)) == 0U) corner = vec2(0.0);
    ahead = (vec4(corner, 0.0, 1.0) * probeSet.clipFromProbe[face]).xyz;
#else
    vec2 offset = frame.firstPixel - 0.5 + (0.5 * corner + 0.5) * vec2(frame.size);
    ahead = frame.forward + (frame.orthographic != 0U ? vec3(0.0) : offset.x * frame.right + offset.y * frame.down);
#endif
    gl_Position = vec4(corner, 0.0, 1.0);
}
