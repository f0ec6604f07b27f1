// Answers "is this light visible" with the tracer's rays.
#ifndef SHADOW_RAYS_GLSL
#define SHADOW_RAYS_GLSL

#include "sampling/blue_noise.glsl"
#include "shading/light_sum.glsl"
#include "shadows/light_size.glsl"
#include "trace/light_buffer.glsl"
#include "trace/shadow_ray.glsl"

// `light` is lights[index], or a point of it. As a loop, the ray to it and the skimming ray share one copy of the tracer.
// The second is made only at the end of the first turn, so that it takes no registers during the first.
vec3 traceShadow(uint index, Light light, Receiver receiver, uint walk) {
    Ray ray = shadowRay(light, receiver);
    vec3 passing = vec3(1.0);
    if (walk == walkEverything) walk = traceLightBuffer(index, ray, passing);
    for (bool skims = false;; skims = true) {
        if (walk != walkNothing) {
            vec3 share = transmittance(ray, walk);
            passing = skims ? min(passing, share) : passing * share;
        }
        if (skims || passing == vec3(0.0) || !isBehindTriangle(light, receiver) || !needsSkimming(receiver)) break;
        ray = skimmingRay(light, receiver);
        walk = walkEverything;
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
