#ifndef SHADOW_RAY_GLSL
#define SHADOW_RAY_GLSL

#include "shading/light.glsl"
#include "trace/counters.glsl"
#include "trace/ray.glsl"

vec3 shadowOrigin(Receiver receiver) {
    return receiver.position + receiver.offset * receiver.geometricNormal;
}

// It stops just short, so that a light mounted on a surface is not shadowed by it.
Ray rayToLight(Light light, vec3 origin) {
    if (isDirectional(light)) return Ray(origin, -light.direction, farAway);
    vec3 toLight = light.position - origin;
    float inverseDistance = inversesqrt(max(dot(toLight, toLight), 1e-30));
    return Ray(origin, toLight * inverseDistance, 0.9999 * inverseDistance * dot(toLight, toLight));
}

#endif
