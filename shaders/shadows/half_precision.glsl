// The light loop of `precision=half`. Only the packed receiver lives while a ray is traced, which leaves a phone the
// registers to run more waves. So each turn unpacks it, finishes the last ray's light, and ends with the next ray.
#ifndef HALF_PRECISION_GLSL
#define HALF_PRECISION_GLSL

#include "shading/half_receiver.glsl"
#include "shadows/rays.glsl"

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
        if (!skims) countRays(rayShadow, 1U);
        vec3 share = traceShadowRay(sum.next, lights[sum.next], receiver, skims, walkEverything);
        passing = has(featureDimming) ? min(passing, share) : share;  // without it, the first ray let all through
    }
    radiance += weight * totalLight(sum);
}

#endif
