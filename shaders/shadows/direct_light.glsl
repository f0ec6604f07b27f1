// Sums the lights at a point, with the shadows that the technique has chosen.
#ifndef DIRECT_LIGHT_GLSL
#define DIRECT_LIGHT_GLSL

#include "shading/lanes.glsl"
#include "shading/light_sum.glsl"
#include "shadows/maps.glsl"
#ifdef TRACER
#include "shadows/half_precision.glsl"
#include "shadows/rays.glsl"
#endif
#if defined(TRACER_COMPUTE) && defined(COOPERATIVE_LANES)
#define BEAMS
#include "trace/beam_light.glsl"

bool wantsBeams() {
    return lightBufferUse == lightBuffersAll ? false : allowsBeams != 0U;
}
#endif

// The share of the light that reaches the point. Each kind of shadow has a line here.
vec3 lightVisibility(uint light, Receiver receiver) {
    if (shadowChoice == shadowsMaps) return visibilityByMap(light, receiver);
#ifdef TRACER
    if (shadowChoice == shadowsRays) return visibilityByRay(light, receiver);
#endif
    return vec3(1.0);
}

// Lanes take each light in step if they walk a tree, so that their rays run side by side. Otherwise the wait gains nothing.
bool mostRaysWalkTree() {
#ifdef TRACER
    if (shadowChoice == shadowsRays) return lightBufferUse == lightBuffersAll ? has(featureInstances) : true;
#endif
    return false;
}

uint nextOfLanes(uint own) {
    return mostRaysWalkTree() ? lowestOfLanes(own) : own;
}

// Where all lights count and no lane waits, plain loops are faster than a cursor.
vec3 everyLight(Receiver receiver) {
    vec3 total = vec3(0.0);
    for (uint grid = 0U; grid < frame.lightGridCount; ++grid) {
        for (uvec2 words = wordsNear(grid, receiver.position); words.x < words.y; ++words.x) {
            uint light = lightCells[words.x];
            if (!canLight(light, receiver)) continue;
            vec3 visibility = lightVisibility(light, receiver);
            if (maxChannel(visibility) > 0.0) total += visibility * unshadowedRadiance(light, receiver);
        }
    }
    return total;
}

// All lanes of a subgroup call this together, `lit` or not.
// A surface that is itself a random sample takes `justOne` light, since more rays would not lessen its noise.
vec3 directLight(Receiver receiver, bool lit, bool justOne) {
    if (!mostRaysWalkTree() && lightBudget == 0U && !has(featureGloss)) return lit ? everyLight(receiver) : vec3(0.0);
    vec3 radiance = vec3(0.0);
    bool takesAll = lit && !justOne;
#ifdef BEAMS
    if (wantsBeams() && shadowChoice == shadowsRays && shadowSamples == 0U) {
        radiance = directLightByBeams(receiver, takesAll);
        if (!has(featureGloss)) return radiance;
        takesAll = false;
    }
#endif
    LightSum sum = beginLights(receiver, takesAll);
    float weight;
#ifdef TRACER
    if (lit && justOne) sum.next = pickLight(receiver, blueNoise(noiseForLightPick).x, weight);
#endif
    for (uint light = nextOfLanes(sum.next); light != noLight; light = nextOfLanes(sum.next)) {
        if (justOne ? sum.next == noLight : sum.next != light) continue;
        vec3 visibility = lightVisibility(justOne ? sum.next : light, receiver);
        if (justOne) {
            radiance = weight * visibility * unshadowedRadiance(sum.next, receiver);
            sum.next = noLight;
        } else {
            addLight(sum, light, visibility, receiver);
            advanceLight(sum, receiver);
        }
    }
    return radiance + totalLight(sum);
}

// Adds that, times `weight`, at the precision that the technique has chosen.
void addDirectLight(inout vec3 radiance, vec3 weight, Receiver receiver, bool lit, bool justOne) {
#ifdef TRACER
    if (halfPrecision != 0U && shadowChoice == shadowsRays && shadowSamples == 0U) {
        addLightsAtHalfPrecision(radiance, weight, receiver, lit, justOne);
        return;
    }
#endif
    radiance += weight * directLight(receiver, lit, justOne);
}

#endif
