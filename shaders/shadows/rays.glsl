// Answers "is this light visible" with one ray of the backend's.
#include "trace/shadow_ray.glsl"

vec3 visibilityByRay(uint light, Receiver receiver) {
    countRays(rayShadow, 1U);
    return transmittance(rayToLight(lights[light], shadowOrigin(receiver)));
}
