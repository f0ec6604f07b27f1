// Sums the lights at a point, with the subgroup's shadow rays gathered into beams.
#include "shading/light_sum.glsl"
#include "shadows/rays.glsl"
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

// Fills batchLights with the lights that the lanes want next. Returns those that this lane wants, in the high half if
// their rays start from its bulge. Those that are `buffered` need no beam.
uint gatherBatch(inout LightSum sum, Receiver receiver, out uint buffered) {
    uint rays = 0U;
    buffered = 0U;
    for (uint slot = 0U; slot < batchSize; ++slot) {
        uint light = subgroupMin(sum.next);
        if (light == noLight) break;
        if (lane == 0U) batchLights[firstBeam + slot] = light;
        if (sum.next != light) continue;
        rays |= (isBehindTriangle(lights[light], receiver) ? 1U << mostBeams : 1U) << slot;
        if (hasLightBuffer(light)) buffered |= 1U << slot;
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
    ShadowBits bits = ShadowBits(0U, 0U);
    nearCount = beamsNearInstances = 0U;
    while (subgroupAny(rays != 0U)) {
        bool fromBulge = lowHalf(rays) == 0U;
        vec3 origin = shadowOrigin(receiver, fromBulge);
        bool member = joinsBundle(origin, receiver.footprint, rays != 0U);
        uint traced = !member ? 0U : fromBulge ? rays >> mostBeams : lowHalf(rays);
        rays ^= fromBulge ? traced << mostBeams : traced;
        ShadowBits found = traceBeams(bundleOf(origin, member), origin, traced);
        bits.open |= found.open;
        bits.unresolved |= found.unresolved;
    }
    return bits;
}

// The rays that the lane must trace alone come first, so that all lanes trace theirs at the same time. Their
// lights are still added in order, so that the sum rounds alike however they were batched. Only a tint cannot wait.
void addBatch(inout LightSum sum, Receiver receiver, uint rays, ShadowBits bits) {
    countRays(rayShadow, bitCount(rays));
    uint nearby = has(featureInstances) ? beamsNearInstances & bits.open : 0U;
    uint alone = bits.unresolved | nearby | (needsSkimming(receiver) ? rays >> mostBeams & bits.open : 0U);
    rays = lightBudget == 0U ? bits.open | bits.unresolved : lowHalf(rays) | rays >> mostBeams;  // a blocked light adds nothing
    while (rays != 0U) {
        uint slot = findLSB((rays & alone) != 0U ? rays & alone : rays);
        uint light = batchLights[firstBeam + slot];
        vec3 visibility = vec3(hasBit(bits.open, slot));
        if (hasBit(alone, slot)) {
            if (hasBit(nearby, slot)) listInstancesNear(slot);
            uint walk = hasBit(bits.unresolved, slot) ? walkEverything : hasBit(nearby, slot) ? walkListedInstances : walkNothing;
            visibility = traceShadow(light, lights[light], receiver, walk);
            if (visibility == vec3(0.0) || visibility == vec3(1.0)) {
                bits.open = bitfieldInsert(bits.open, uint(visibility.x), int(slot), 1);
                alone ^= 1U << slot;
                continue;
            }
        }
        addLight(sum, light, visibility, receiver);
        rays ^= 1U << slot;
    }
}

// All lanes of a subgroup call this together, `lit` or not: the idle ones help to trace the others' shadows.
vec3 directLightByBeams(Receiver receiver, bool lit) {
    joinSubgroup();
    LightSum sum = beginLights(receiver, lit);
    while (subgroupAny(sum.next != noLight)) {
        uint buffered, rays = gatherBatch(sum, receiver, buffered);
        ShadowBits bits = traceBatch(receiver, rays & ~(buffered | buffered << mostBeams));
        bits.unresolved |= buffered;
        addBatch(sum, receiver, rays, bits);
    }
    return totalLight(sum);
}
