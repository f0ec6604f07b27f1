// One direction from a rough surface's lobe.
#ifndef GLOSS_GLSL
#define GLOSS_GLSL

#include "sampling/blue_noise.glsl"
#include "sampling/ggx.glsl"
#include "shading/scatter.glsl"

// A direction that other microfacets would block is drawn again, so that every ray has the same weight.
vec3 glossyDirection(Surface surface) {
    const uint attempts = 4U;
    float alpha = surface.roughness * surface.roughness;
    mat3 basis = basisAround(surface.normal);
    vec3 view = surface.toViewer * basis;
    view = normalize(vec3(view.xy, max(view.z, 0.02)));  // a normal map can face away from the viewer
    vec3 light;
    for (uint attempt = 0U; attempt < attempts; ++attempt) {
        light = reflect(-view, sampleVisibleNormal(view, alpha, blueNoise(noiseForGloss + 2U * attempt)));
        if (blueNoise(noiseForGloss + 2U * attempt + 1U).x < unshadowedShare(view, light, alpha)) break;
    }
    return keepOnSide(basis * vec3(light.xy, abs(light.z)), surface.geometricNormal);
}

#endif
