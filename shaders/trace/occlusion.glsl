// How much of the sky's diffuse light reaches a point, by one ray.
#ifndef TRACE_OCCLUSION_GLSL
#define TRACE_OCCLUSION_GLSL

#include "sampling/blue_noise.glsl"
#include "sampling/cosine.glsl"
#include "shading/scatter.glsl"
#include "trace/counters.glsl"
#include "trace/ray.glsl"

// A blocked ray takes away as much as the sky is bright that way, so the floor at a wall's foot hides the ground's
// colour and not the zenith's. One sample may be negative; an open surface has no noise.
vec3 skyVisibilityByRay(Surface surface, out bool blocked) {
    const float blur = 0.5, mostWeight = 3.0;  // they keep a sun in the sky from making fireflies
    vec3 direction = basisAround(surface.normal) * sampleCosine(blueNoise(noiseForOcclusion));
    vec3 mean = frame.skyScale * textureLod(skyIrradiance, surface.normal, 0.0).rgb;
    vec3 weight = min(skyRadiance(direction, blur) / max(mean, 1e-30), mostWeight);
    countRays(rayShadow, 1U);
    vec3 origin = surface.position + surface.offset * surface.geometricNormal;
    vec3 passing = transmittance(Ray(origin, keepOnSide(direction, surface.geometricNormal), frame.occlusionRadius), walkEverything);
    blocked = passing == vec3(0.0);
    return 1.0 - weight * (1.0 - passing);
}

// Dims the diffuse lobe, where the technique traces occlusion at this surface.
void occludeSky(Surface surface, inout Scattering scattering) {
    bool traces = occlusionChoice == occlusionRays && !splits(effectOcclusion) && samplesEffects;
    bool blocked;
    if (traces && maxChannel(scattering.lobes.diffuse) > 0.0) scattering.lobes.diffuse *= max(skyVisibilityByRay(surface, blocked), 0.0);
}

#endif
