// What one light gives to one point, shadows aside.
#ifndef LIGHT_GLSL
#define LIGHT_GLSL

#include "shading/brdf.glsl"

bool isDirectional(Light light) {
    return has(featureDirectionalLights) && light.directional != 0U;
}

// Not of unit length, unless the light is directional.
vec3 vectorToLight(Light light, vec3 position) {
    return isDirectional(light) ? -light.direction : light.position - position;
}

float coneFactor(Light light, vec3 toLight) {
    float ramp = clamp(dot(light.direction, -toLight) * light.coneScale + light.coneOffset, 0.0, 1.0);
    return has(featureSpotLights) ? ramp * ramp : 1.0;
}

// `x` is the distance as a share of the range.
float plateau(float x, float inverseGamma) {
    float alpha = frame.plateauAlpha;
    if (x <= alpha) {
        float u = x / alpha;
        return 1.0 / mix(1.0, frame.plateauInverseBeta, u * (2.0 - u));
    }
    float v = (x - alpha) / (1.0 - alpha);
    float window = frame.falloff == falloffPlateauSmooth ? 1.0 - v * v * v * v : 1.0;
    return window * window / mix(frame.plateauInverseBeta, inverseGamma, v * v);
}

float falloff(Light light, float distanceSquared) {
    if (distanceSquared > light.rangeSquared) return 0.0;
    if (frame.falloff != falloffGltf && light.inverseRange > 0.0) {
        return plateau(sqrt(distanceSquared) * light.inverseRange, light.inverseGamma);
    }
    float x2 = distanceSquared * light.inverseRange * light.inverseRange;
    return max(1.0 - x2 * x2, 0.0) / distanceSquared;
}

// Then only the bulge above the triangle sees the light.
bool isBehindTriangle(Light light, Receiver receiver) {
    return receiver.bulge.height > 0.0 && dot(vectorToLight(light, receiver.position), receiver.geometricNormal) < 0.0;
}

// Neither the surface's normal nor its triangle, with the bulge on it, hides this direction.
bool isAboveHorizon(vec3 toLight, Receiver receiver) {
    float above = dot(toLight, receiver.geometricNormal);
    bool belowTriangle = above * abs(above) <= -receiver.bulge.tiltSquared * dot(toLight, toLight);
    return !(belowTriangle || dot(toLight, receiver.normal) <= 0.0);
}

// Every test that can spare a shadow ray.
bool canLight(uint index, Receiver receiver) {
    Light light = lights[index];
    vec3 toLight = vectorToLight(light, receiver.position);
    if (has(featureRangeCulling) && dot(toLight, toLight) > light.rangeSquared) return false;
    if (!isAboveHorizon(toLight, receiver)) return false;
    return !has(featureSpotLights) || coneFactor(light, normalize(toLight)) > 0.0;
}

vec3 unshadowedRadiance(uint index, Receiver receiver) {
    Light light = lights[index];
    vec3 toLight = vectorToLight(light, receiver.position);
    float distanceSquared = max(dot(toLight, toLight), 1e-20);
    toLight *= inversesqrt(distanceSquared);
    return light.intensity * (falloff(light, distanceSquared) * coneFactor(light, toLight)) * reflectance(receiver, toLight);
}

#endif
