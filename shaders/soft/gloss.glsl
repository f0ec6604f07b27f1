// How a rough surface spreads what it reflects and transmits. How much that is in all, Lobes says, as in the sharp picture.
#include "sampling/ggx.glsl"
#include "sampling/lobe_albedos.h"
#include "shading/brdf.glsl"

struct Gloss {
    mat3 basis;  // around the normal
    vec3 view;   // in that basis
    float alpha;
    vec3 f0;  // these two are scaled so that the lobe integrates to 1
    vec3 f90;
};

// The lobe's integral is f0 * x + f90 * y.
vec2 lobeAlbedo(float cosine, float roughness) {
    vec2 last = vec2(albedoColumns, albedoRows) - 1.0;
    vec2 place = clamp(vec2(sqrt(cosine), roughness), 0.0, 1.0) * last;
    uvec2 cell = uvec2(min(place, last - 1.0));
    vec2 blend = place - vec2(cell);
    vec2Array table = vec2Array(addresses.lobeAlbedos);
    uint above = cell.y * albedoColumns + cell.x, below = above + albedoColumns;
    return mix(mix(table.at[above], table.at[above + 1U], blend.x), mix(table.at[below], table.at[below + 1U], blend.x), blend.y);
}

Gloss glossOf(Surface surface) {
    mat3 basis = basisAround(surface.normal);
    vec3 view = surface.toViewer * basis;
    view = normalize(vec3(view.xy, max(view.z, lowestViewCosine)));  // a normal map can face away from the viewer
    float f90 = mix(surface.dielectricF90, 1.0, surface.metallic);
    // Fresnel's term only shapes the lobe here. The floor keeps that shape defined for a black surface.
    vec3 f0 = max(mix(surface.dielectricF0, surface.baseColor, surface.metallic), 0.01 * f90 + 1e-6);
    vec2 albedo = lobeAlbedo(view.z, surface.roughness);
    vec3 total = f0 * albedo.x + f90 * albedo.y;
    return Gloss(basis, view, max(surface.roughness * surface.roughness, sharpestHighlight), f0 / total, f90 / total);
}

vec3 sampleFacet(Gloss gloss, vec2 u) {
    return gloss.basis * sampleVisibleNormal(gloss.view, gloss.alpha, u);
}

vec3 reflectionOff(vec3 facet, Gloss gloss) {
    return reflect(-(gloss.basis * gloss.view), facet);
}

// The lobe towards a direction, and in alpha the density with which its samples go there.
vec4 lobeTowards(Gloss gloss, vec3 direction) {
    vec3 light = direction * gloss.basis;
    if (light.z <= 0.0) return vec4(0.0);
    vec3 fresnel = mix(gloss.f0, gloss.f90, schlickWeight(dot(light, normalize(light + gloss.view))));
    return reflectionDensity(gloss.view, light, gloss.alpha) * vec4(fresnel * unshadowedShare(gloss.view, light, gloss.alpha), 1.0);
}

// The same after keepOnSide, which folds the directions behind the triangle onto those before it.
vec4 foldedLobeTowards(Gloss gloss, vec3 direction, vec3 geometricNormal) {
    if (dot(direction, geometricNormal) < 0.0) return vec4(0.0);
    return lobeTowards(gloss, direction) + lobeTowards(gloss, reflect(direction, geometricNormal));
}

// Solid glass refracts at the microfacet. A thin wall lets through the mirror image of its reflection, as glTF has it.
vec3 transmissionThrough(vec3 facet, Gloss gloss, Surface surface, Lobes lobes) {
    if (!surface.volume) return keepOnSide(reflect(reflectionOff(facet, gloss), surface.normal), -surface.geometricNormal);
    surface.normal = facet;
    Lobes tilted = lobesOf(surface);
    return tilted.totalReflection ? lobes.transmittedDirection : tilted.transmittedDirection;
}
