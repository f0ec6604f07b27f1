// Answers "is this light visible" for a whole subgroup at once.
//
// Shadow rays from neighbouring pixels to one light are nearly the same ray, and tracing them one to a lane has every
// lane test the same boxes. So one thick ray, a beam, stands for them all, and each lane tests a different box against
// it. Only the triangles that the beam reaches meet the lanes' own rays, so each gets the answer it would get alone.
#include "trace/bvh.glsl"
#include "trace/shadow_ray.glsl"

const uint maxBundles = 4U;         // groups of nearby lanes in a subgroup; a depth edge makes two
const float bundleRadius = 48.0;    // in pixel footprints
const uint maxBeamLeaves = 64U;     // a beam that reaches more is too thick for this geometry
const uint beamStackPerLane = 6U;
const uint narrowestSubgroup = 4U;

struct Bundle {
    vec3 center;  // of the box around its lanes' ray origins
    vec3 halfExtent;
};

shared Bundle bundles[tileSide * tileSide / narrowestSubgroup][maxBundles];
shared uint beamStacks[tileSide * tileSide * beamStackPerLane];

const uint unbundled = maxBundles;
uint myBundle;

void prepareShadows(Receiver receiver, bool lit) {
    vec3 origin = shadowOrigin(receiver);
    myBundle = unbundled;
    for (uint bundle = 0U; bundle < maxBundles; ++bundle) {
        uvec4 waiting = subgroupBallot(lit && myBundle == unbundled);
        if (waiting == uvec4(0U)) break;
        vec4 leader = subgroupShuffle(vec4(origin, receiver.footprint), subgroupBallotFindLSB(waiting));
        bool joins = lit && myBundle == unbundled && distance(origin, leader.xyz) <= bundleRadius * leader.w;
        if (joins) myBundle = bundle;
        vec3 low = subgroupMin(joins ? origin : leader.xyz);
        vec3 high = subgroupMax(joins ? origin : leader.xyz);
        vec3 rounding = 1e-6 * max(abs(low), abs(high));
        if (subgroupElect()) bundles[gl_SubgroupID][bundle] = Bundle(0.5 * (low + high), 0.5 * (high - low) + rounding);
    }
    subgroupMemoryBarrierShared();
}

// Tests the merged geometry for the lanes that are `open`, and closes those that it blocks.
// Returns false when it gives up, which leaves the open lanes unanswered.
bool traceBeam(Bundle bundle, Light light, Ray ray, inout bool open, inout vec3 passing) {
    Ray axis = rayToLight(light, bundle.center);
    Slabs slabs = slabsOf(axis.origin, axis.direction);
    vec3 thickness = bundle.halfExtent + (isDirectional(light) ? 0.0 : 1e-6 * axis.reach);
    RayPlane plane = planeOf(ray.direction);

    uvec4 present = subgroupBallot(true);
    uint lane = subgroupBallotExclusiveBitCount(present);
    uint nodesPerStep = subgroupBallotBitCount(present) / bvhWidth;
    uint capacity = beamStacks.length() / gl_NumSubgroups;
    uint base = gl_SubgroupID * capacity;
    if (nodesPerStep == 0U) return false;

    if (subgroupElect()) beamStacks[base] = rootOf(0U);
    uint depth = 1U;
    uint leaves = 0U;
    while (depth > 0U) {
        subgroupMemoryBarrierShared();
        uint taken = min(depth, nodesPerStep);
        depth -= taken;
        uint link = 0U;  // no child links to node 0
        if (lane < taken * bvhWidth) {
            BvhChild child = bvhChildren[beamStacks[base + depth + lane / bvhWidth] + lane % bvhWidth];
            float entry;
            if (entersBox(slabs, child.center, child.halfExtent + thickness, axis.reach, entry)) link = child.link;
        }

        bool inner = link != 0U && !isLeaf(link);
        uvec4 inners = subgroupBallot(inner);
        uint slot = depth + subgroupBallotExclusiveBitCount(inners);
        depth += subgroupBallotBitCount(inners);
        if (depth > capacity || leaves > maxBeamLeaves) return false;
        subgroupMemoryBarrierShared();
        if (inner) beamStacks[base + slot] = link;

        for (uint leaf = subgroupMax(link); isLeaf(leaf); leaf = subgroupMax(link)) {
            if (link == leaf) link = 0U;
            ++leaves;
            for (uint i = leafFirst(leaf); i <= leafLast(leaf); ++i) {
                if (open) open = passesTriangle(ray, plane, bvhTriangles[i], passing);
            }
            if (!subgroupAny(open)) return true;
        }
    }
    return true;
}

vec3 lightVisibility(uint index, Receiver receiver, bool asks) {
    if (asks) countRay(rayShadow);
    Light light = lights[index];
    Ray ray = rayToLight(light, shadowOrigin(receiver));
    vec3 passing = vec3(1.0);
    bool blocked = !asks;

    uint waitingFor = asks ? myBundle : unbundled;
    for (uint bundle = subgroupMin(waitingFor); bundle != unbundled; bundle = subgroupMin(waitingFor)) {
        bool member = waitingFor == bundle;
        bool open = member;
        bool answered = traceBeam(bundles[gl_SubgroupID][bundle], light, ray, open, passing);
        if (!member) continue;
        waitingFor = unbundled;
        blocked = !open;
        if (!answered) myBundle = unbundled;  // the next light would fare no better
    }

    if (blocked) return vec3(0.0);
    if (myBundle == unbundled) passing = vec3(1.0);
    return passing * transmittance(ray, myBundle == unbundled);
}
