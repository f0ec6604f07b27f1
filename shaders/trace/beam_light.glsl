// Sums the lights at a point, with the subgroup's shadow rays gathered into beams.
#include "shading/light_sum.glsl"
#include "shadows/rays.glsl"
#include "trace/beams.glsl"

const float bundleRadius = 16.0;  // in pixel footprints
const uint mostBeams = 1U << beamBits;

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

// Fills batchLights with the lights that the lanes want next. Returns those that this lane wants, in the high half if
// their rays start from its bulge.
uint gatherBatch(inout LightSum sum, Receiver receiver) {
    uint rays = 0U;
    for (uint slot = 0U; slot < batchSize; ++slot) {
        uint light = subgroupMin(sum.next);
        if (light == noLight) break;
        if (lane == 0U) batchLights[firstBeam + slot] = light;
        if (sum.next != light) continue;
        rays |= (isBehindTriangle(lights[light], receiver) ? 1U << mostBeams : 1U) << slot;
        advanceLight(sum, receiver);
    }
    shareWrites();
    return rays;
}

uint lowHalf(uint rays) {
    return rays % (1U << mostBeams);
}

// Lanes that lie far apart take turns, and the rays from a lane's bulge come after its others.
ShadowBits traceBatch(Receiver receiver, uint rays) {
    ShadowBits bits = ShadowBits(0U, 0U, 0U);
    while (subgroupAny(rays != 0U)) {
        bool fromBulge = lowHalf(rays) == 0U;
        vec3 origin = shadowOrigin(receiver, fromBulge);
        bool member = joinsBundle(origin, receiver.footprint, rays != 0U);
        uint traced = !member ? 0U : fromBulge ? rays >> mostBeams : lowHalf(rays);
        rays ^= fromBulge ? traced << mostBeams : traced;
        ShadowBits found = traceBeams(bundleOf(origin, member), origin, traced);
        bits.open |= found.open;
        bits.unresolved |= found.unresolved;
        bits.nearInstances |= found.nearInstances & found.open;
    }
    return bits;
}

void addBatch(inout LightSum sum, Receiver receiver, uint rays, ShadowBits bits) {
    countRays(rayShadow, bitCount(rays));
    uint skimming = needsSkimming(receiver) ? rays >> mostBeams & bits.open : 0U;
    rays = lightBudget == 0U ? bits.open | bits.unresolved : lowHalf(rays) | rays >> mostBeams;  // a blocked light adds nothing
    for (; rays != 0U; rays &= rays - 1U) {
        uint slot = findLSB(rays);
        uint light = batchLights[firstBeam + slot];
        vec3 visibility = vec3(hasBit(bits.open, slot));
        if (hasBit(bits.unresolved | bits.nearInstances | skimming, slot)) {
            uint left = hasBit(bits.unresolved, slot) ? traceEverything : hasBit(bits.nearInstances, slot) ? traceInstances : traceNothing;
            visibility = traceShadow(lights[light], receiver, left);
        }
        addLight(sum, light, visibility, receiver);
    }
}

// All lanes of a subgroup call this together, `lit` or not: the idle ones help to trace the others' shadows.
vec3 directLightByBeams(Receiver receiver, bool lit) {
    joinSubgroup();
    LightSum sum = beginLights(receiver, lit);
    while (subgroupAny(sum.next != noLight)) {
        uint rays = gatherBatch(sum, receiver);
        addBatch(sum, receiver, rays, traceBatch(receiver, rays));
    }
    return totalLight(sum);
}
