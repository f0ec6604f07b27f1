// Sums the lights at a point, with the subgroup's shadow rays gathered into beams.
#include "shading/light_sum.glsl"
#include "trace/beams.glsl"

const float bundleRadius = 16.0;  // in pixel footprints

// Whether this lane's point lies close to that of the first lane that waits.
bool joinsBundle(vec3 origin, float footprint, bool waits) {
    vec4 first = subgroupShuffle(vec4(origin, footprint), subgroupBallotFindLSB(subgroupBallot(waits)));
    return waits && !(distance(origin, first.xyz) > bundleRadius * abs(first.w));
}

Bundle bundleOf(vec3 origin, bool member) {
    vec3 low = subgroupMin(member ? origin : vec3(farAway));
    vec3 high = subgroupMax(member ? origin : vec3(-farAway));
    return Bundle(0.5 * (low + high), 0.5 * (high - low) + 2e-7 * max(abs(low), abs(high)));
}

// Fills batchLights with the lights that the lanes want next. Returns those that this lane wants.
uint gatherBatch(inout LightSum sum, Receiver receiver) {
    uint rays = 0U;
    for (uint slot = 0U; slot < batchSize; ++slot) {
        uint light = subgroupMin(sum.next);
        if (light == noLight) break;
        if (lane == 0U) batchLights[firstBeam + slot] = light;
        if (sum.next != light) continue;
        rays |= 1U << slot;
        advanceLight(sum, receiver);
    }
    shareWrites();
    return rays;
}

void addBatch(inout LightSum sum, Receiver receiver, uint rays, ShadowBits bits) {
    countRays(rayShadow, bitCount(rays));
    if (lightBudget == 0U) rays = bits.open | bits.unresolved;  // a blocked light adds nothing
    for (; rays != 0U; rays &= rays - 1U) {
        uint slot = findLSB(rays);
        uint light = batchLights[firstBeam + slot];
        vec3 visibility = vec3(hasBit(bits.open, slot));
        if (hasBit(bits.unresolved | bits.open & bits.nearInstances, slot)) {
            visibility = transmittance(rayToLight(lights[light], shadowOrigin(receiver)), hasBit(bits.unresolved, slot));
        }
        addLight(sum, light, visibility, receiver);
    }
}

// All lanes of a subgroup call this together, `lit` or not: the idle ones help to trace the others' shadows.
vec3 directLightByBeams(Receiver receiver, bool lit) {
    joinSubgroup();
    LightSum sum = beginLights(receiver, lit);
    vec3 origin = shadowOrigin(receiver);
    while (subgroupAny(sum.next != noLight)) {
        uint rays = gatherBatch(sum, receiver);
        ShadowBits bits = ShadowBits(0U, 0U, 0U);
        for (bool waits = rays != 0U; subgroupAny(waits);) {
            bool member = joinsBundle(origin, receiver.footprint, waits);
            ShadowBits found = traceBeams(bundleOf(origin, member), origin, member ? rays : 0U);
            if (member) bits = found, waits = false;
        }
        addBatch(sum, receiver, rays, bits);
    }
    return totalLight(sum);
}
