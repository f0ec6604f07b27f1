// Sums the lights at a point, with the shadows that the technique has chosen.
#ifndef DIRECT_LIGHT_GLSL
#define DIRECT_LIGHT_GLSL

#include "shading/lanes.glsl"
#include "shading/light_sum.glsl"
#include "shadows/maps.glsl"
#ifdef TRACER
#include "shadows/rays.glsl"
#endif
#if defined(TRACER_COMPUTE) && defined(COOPERATIVE_LANES)
#define BEAMS
#include "trace/beam_light.glsl"
#endif

// The share of the light that reaches the point. Each kind of shadow has a line here.
vec3 lightVisibility(uint light, Receiver receiver) {
    if (shadowChoice == shadowsMaps) return visibilityByMap(light, receiver);
#ifdef TRACER
    if (shadowChoice == shadowsRays) return visibilityByRay(light, receiver);
#endif
    return vec3(1.0);
}

// All lanes of a subgroup call this together, `lit` or not, and take each light in step: their rays then run side by side.
vec3 directLight(Receiver receiver, bool lit) {
#ifdef BEAMS
    if (shadowChoice == shadowsRays) return directLightByBeams(receiver, lit);
#endif
    LightSum sum = beginLights(receiver, lit);
    for (uint light = lowestOfLanes(sum.next); light != noLight; light = lowestOfLanes(sum.next)) {
        if (sum.next != light) continue;
        addLight(sum, light, lightVisibility(light, receiver), receiver);
        advanceLight(sum, receiver);
    }
    return totalLight(sum);
}

#endif
