// Shadow rays that spread over a light's ball or disc.
#ifndef LIGHT_SIZE_GLSL
#define LIGHT_SIZE_GLSL

#include "sampling/round_light.glsl"
#include "shading/light.glsl"

// From within its ball, nothing can hide a light.
bool isInsideLight(Light light, vec3 position) {
    return !isDirectional(light) && distance(light.position, position) <= light.radius;
}

// The light, moved to a point of itself, for a shadow ray to aim at.
Light pointOfLight(Light light, vec3 observer, vec2 u) {
    if (isDirectional(light)) {
        light.direction = -sampleDisc(-light.direction, light.radius, u);
    } else {
        light.position = observer + sampleBall(light.position - observer, light.radius, u);
    }
    return light;
}

#endif
