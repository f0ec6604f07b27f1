// Answers "is this light visible" with one ray of the backend's.
#include "trace/shadow_ray.glsl"

void prepareShadows(Receiver receiver, bool lit) {}

vec3 lightVisibility(uint light, Receiver receiver, bool asks) {
    if (!asks) return vec3(0.0);
    countRay(rayShadow);
    return transmittance(rayToLight(lights[light], shadowOrigin(receiver)));
}
