// The light loop of `precision=half`. Only the packed receiver lives while a ray is traced, which leaves a phone the
// registers to run more waves. So each turn unpacks it, finishes the last ray's light, and ends with the next ray.
#ifndef HALF_PRECISION_GLSL
#define HALF_PRECISION_GLSL

#include "shading/half_receiver.glsl"
#include "shadows/rays.glsl"

// One of the two rays of traceShadow.
vec3 traceOneShadowRay(uint index, Receiver receiver, bool skims) {
    if (!skims) countRays(rayShadow, 1U);
    Ray ray = skims ? skimmingRay(lights[index], receiver) : shadowRay(lights[index], receiver);
    vec3 passing = vec3(1.0);
    uint walk = skims ? walkEverything : traceLightBuffer(index, ray, passing);
    return walk == walkNothing ? passing : passing * transmittance(ray, walk);
}

void addLightsAtHalfPrecision(inout vec3 radiance, vec3 weight, Receiver whole, bool lit, bool justOne) {
    LightSum sum = beginLights(whole, lit && !justOne);
    if (lit && justOne) {
        float forTheOthers;
        sum.next = pickLight(whole, blueNoise(noiseForLightPick).x, forTheOthers);
        weight *= forTheOthers;
    }
    HalfReceiver held = packReceiver(whole);
    vec3 passing = vec3(1.0);
    for (bool traced = false, skims = false; sum.next != noLight; traced = true) {
        Receiver receiver = unpackReceiver(held);
        skims = traced && !skims && passing != vec3(0.0) && needsSkimming(receiver) && isBehindTriangle(lights[sum.next], receiver);
        if (traced && !skims) {
            addLight(sum, sum.next, passing, receiver);
            radiance += weight * sum.tested;  // one running sum takes three registers fewer than two
            sum.tested = vec3(0.0);
            passing = vec3(1.0);
            advanceLight(sum, receiver);
            if (sum.next == noLight) break;
        }
        vec3 share = traceOneShadowRay(sum.next, receiver, skims);
        passing = has(featureDimming) ? min(passing, share) : share;  // without it, the first ray let all through
    }
    radiance += weight * totalLight(sum);
}

#endif
