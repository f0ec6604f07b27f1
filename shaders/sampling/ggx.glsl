// The GGX lobe, in a space where the surface's normal is +Z. `view` is above the horizon, and `alpha` above 0.
#ifndef SAMPLING_GGX_GLSL
#define SAMPLING_GGX_GLSL

#include "basis.glsl"

// A microfacet's normal, in proportion to the area that it shows the viewer (Dupuy and Benyoub, "Sampling Visible GGX
// Normals with Spherical Caps", 2023).
inline vec3 sampleVisibleNormal(vec3 view, float alpha, vec2 u) {
    vec3 stretch = vec3(alpha, alpha, 1.0F);
    vec3 stretchedView = normalize(stretch * view);
    vec3 halfway = sampleCap(1.0F + stretchedView.z, u) + stretchedView;
    return normalize(stretch * vec3(halfway.x, halfway.y, max(halfway.z, 1e-7F)));
}

// The cosine times 1 + 2 Lambda, in Smith's model of masking.
inline float maskedCosine(float cosine, float alpha) {
    return sqrt(mix(cosine * cosine, 1.0F, alpha * alpha));
}

// How likely the view is to be mirrored to `light` by such a microfacet, per steradian.
inline float reflectionDensity(vec3 view, vec3 light, float alpha) {
    vec3 halfway = normalize(view + light);
    float spread = (halfway.x * halfway.x + halfway.y * halfway.y) / alpha + alpha * halfway.z * halfway.z;
    return halfway.z > 0.0F ? 1.0F / (2.0F * halfTurn * spread * spread * (view.z + maskedCosine(view.z, alpha))) : 0.0F;
}

// The share of that reflection which other microfacets do not shadow: G2 / G1. Times reflectionDensity, it is a white
// metal's BRDF times the cosine.
inline float unshadowedShare(vec3 view, vec3 light, float alpha) {
    float masked = maskedCosine(view.z, alpha);
    return light.z > 0.0F ? light.z * (view.z + masked) / (light.z * masked + view.z * maskedCosine(light.z, alpha)) : 0.0F;
}

#endif
