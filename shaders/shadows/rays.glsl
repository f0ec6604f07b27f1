// Answers "is this light visible" with the tracer's rays.
#ifndef SHADOW_RAYS_GLSL
#define SHADOW_RAYS_GLSL

#include "trace/shadow_ray.glsl"

// What is left to trace on the way to a light, after a beam has done its part.
const uint traceNothing = 0U;
const uint traceInstances = 1U;
const uint traceEverything = 2U;

// As a loop, the ray to the light and the skimming ray share one copy of the tracer.
vec3 traceShadow(Light light, Receiver receiver, uint left) {
    bool fromBulge = isBehindTriangle(light, receiver);
    vec3 passing = vec3(1.0);
    int end = fromBulge && needsSkimming(receiver) ? 2 : 1;
    for (int ray = left == traceNothing ? 1 : 0; ray < end && passing != vec3(0.0); ++ray) {
        Ray traced = ray == 0 ? rayToLight(light, shadowOrigin(receiver, fromBulge)) : skimmingRay(light, receiver);
        passing = min(passing, transmittance(traced, ray == 0 && left == traceInstances));
    }
    return passing;
}

vec3 visibilityByRay(uint light, Receiver receiver) {
    countRays(rayShadow, 1U);
    return traceShadow(lights[light], receiver, traceEverything);
}

#endif
