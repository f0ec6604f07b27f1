#ifndef CAMERA_RAY_GLSL
#define CAMERA_RAY_GLSL

#include "trace/ray.glsl"

// It starts on the near plane.
Ray cameraRay(uvec2 pixel) {
    vec2 offset = frame.firstPixel + vec2(pixel);
    vec3 across = offset.x * frame.right + offset.y * frame.down;
    vec3 ahead = frame.orthographic != 0U ? frame.forward : frame.forward + across;
    vec3 origin = frame.eye + frame.nearPlane * ahead + (frame.orthographic != 0U ? across : vec3(0.0));
    return Ray(origin, normalize(ahead), farAway);
}

#endif
