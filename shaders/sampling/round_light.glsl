// Lights that have a size. Both kinds are sampled evenly over the solid angle that they cover.
#ifndef SAMPLING_ROUND_LIGHT_GLSL
#define SAMPLING_ROUND_LIGHT_GLSL

#include "basis.glsl"

// A direction to a distant disc. `sine` is that of its angular radius.
inline vec3 sampleDisc(vec3 toCentre, float sine, vec2 u) {
    float height = sine * sine / (1.0F + sqrt(max(1.0F - sine * sine, 0.0F)));
    return basisAround(toCentre) * sampleCap(height, u);
}

// A point on the near side of a ball. Like the centre, it is relative to the observer, who must be outside.
inline vec3 sampleBall(vec3 centre, float radius, vec2 u) {
    float range = length(centre);
    vec3 direction = sampleDisc(centre / range, radius / range, u);
    vec3 offAxis = cross(direction, centre);
    return direction * (dot(direction, centre) - sqrt(max(radius * radius - dot(offAxis, offAxis), 0.0F)));
}

#endif
