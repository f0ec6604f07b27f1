// Answers "is this light visible" with the tracer's rays.
#ifndef SHADOW_RAYS_GLSL
#define SHADOW_RAYS_GLSL

#include "sampling/blue_noise.glsl"
#include "shading/light_sum.glsl"
#include "shadows/light_size.glsl"
#include "trace/light_buffer.glsl"
#include "trace/shadow_ray.glsl"

// The ray to the light, or the one that `skims`. `light` is lights[index], or a point of it.
vec3 traceShadowRay(uint index, Light light, Receiver receiver, bool skims, uint walk) {
    Ray ray = skims ? skimmingRay(light, receiver) : rayToLight(light, shadowOrigin(receiver, isBehindTriangle(light, receiver)));
    vec3 passing = vec3(1.0);
    if (skims) {
        walk = walkEverything;
    } else if (lightBufferUse != lightBuffersNone && walk == walkEverything && traceLightBuffer(index, ray, passing)) {
        if (!has(featureInstances) || passing == vec3(0.0)) return passing;
        walk = walkInstances;
    }
    return passing * transmittance(ray, walk);
}

// As a loop, the two rays share one copy of the tracer.
vec3 traceShadow(uint index, Light light, Receiver receiver, uint walk) {
    vec3 passing = vec3(1.0);
    int end = isBehindTriangle(light, receiver) && needsSkimming(receiver) ? 2 : 1;
    for (int ray = walk == walkNothing ? 1 : 0; ray < end && passing != vec3(0.0); ++ray) {
        passing = min(passing, traceShadowRay(index, light, receiver, ray == 1, walk));
    }
    return passing;
}

// For the denoiser: the sum of one over the penumbra's width in pixels, and of its weights. In that mean, one sharp
// shadow outweighs many soft ones.
vec2 penumbraSums = vec2(0.0);

void notePenumbra(Light light, Receiver receiver) {
    vec3 toLight = vectorToLight(light, receiver.position);
    float range = length(toLight);
    float width = light.radius * blockerDistance / (isDirectional(light) ? 1.0 : max(range - blockerDistance, light.radius + 1e-9));
    float weight = importance(light.intensity) * falloff(light, range * range) * max(dot(toLight, receiver.normal), 0.0) / range;
    penumbraSums += weight * vec2(1.0 / (width / receiver.footprint + 0.5), 1.0);
}

vec3 visibilityByRay(uint index, Receiver receiver) {
    Light light = lights[index];
    bool soft = shadowSamples > 0U && samplesEffects && light.radius > 0.0;
    if (soft && isInsideLight(light, receiver.position)) return vec3(1.0);
    uint count = soft ? shadowSamples : 1U;
    countRays(rayShadow, count);
    vec3 sum = vec3(0.0);
    for (uint i = 0U; i < count; ++i) {
        Light point = soft ? pointOfLight(light, receiver.position, blueNoise(noiseForLight + index, i, count)) : light;
        // What is below the horizon does not count, and the centre never is.
        if (soft && !isAboveHorizon(vectorToLight(point, receiver.position), receiver)) point = light;
        vec3 passing = traceShadow(index, point, receiver, walkEverything);
        if (soft && splits(effectShadows) && passing == vec3(0.0)) notePenumbra(light, receiver);
        sum += passing;
    }
    return sum / float(count);
}

#endif
