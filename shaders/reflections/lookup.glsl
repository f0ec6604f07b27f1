// The reflection choices that need no ray. trace/path.glsl follows the rays of the other.
#ifndef REFLECTION_LOOKUP_GLSL
#define REFLECTION_LOOKUP_GLSL

#include "reflections/probes.glsl"
#include "reflections/sky.glsl"

// What a mirror or solid glass shows. `spread` is the pixel's angle, and `bend` how far the normal turns across it.
vec3 lookUpReflections(Surface surface, Scattering scattering, uint probe, float spread, float bend) {
    if (usesProbes()) return sceneByProbe(probe, surface, scattering);
    if (reflectionChoice == reflectionsSky) return sceneBySky(scattering, spread, bend);
    return vec3(0.0);
}

#endif
