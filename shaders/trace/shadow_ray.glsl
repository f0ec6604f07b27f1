#ifndef SHADOW_RAY_GLSL
#define SHADOW_RAY_GLSL

#include "shading/light.glsl"
#include "trace/counters.glsl"
#include "trace/ray.glsl"

vec3 shadowOrigin(Receiver receiver, bool fromBulge) {
    return receiver.position + (receiver.offset + (fromBulge ? receiver.bulge.height : 0.0)) * receiver.geometricNormal;
}

// It stops just short, so that a light mounted on a surface is not shadowed by it.
Ray rayToLight(Light light, vec3 origin) {
    if (isDirectional(light)) return Ray(origin, -light.direction, farAway);
    vec3 toLight = light.position - origin;
    float inverseDistance = inversesqrt(max(dot(toLight, toLight), 1e-30));
    return Ray(origin, toLight * inverseDistance, 0.9999 * inverseDistance * dot(toLight, toLight));
}

Ray shadowRay(Light light, Receiver receiver) {
    return rayToLight(light, shadowOrigin(receiver, isBehindTriangle(light, receiver)));
}

// A light behind the triangle is traced from the top of the bulge. That could jump a thin wall, or the foot of what
// stands on the surface, so a second ray must be clear too: it skims the triangle's plane until it meets the first.
Ray skimmingRay(Light light, Receiver receiver) {
    const float sunk = 0.75;  // of the bulge's height, where the two meet
    vec3 toLight = vectorToLight(light, shadowOrigin(receiver, true));
    vec3 toMeeting = receiver.bulge.height * (receiver.geometricNormal + sunk * toLight / max(-dot(toLight, receiver.geometricNormal), 1e-12));
    return Ray(shadowOrigin(receiver, false), normalizeOr(toMeeting, receiver.geometricNormal), length(toMeeting));
}

// A lower bulge can jump only what is too small to see.
bool needsSkimming(Receiver receiver) {
    return receiver.bulge.height > 0.5 * receiver.footprint;
}

#endif
