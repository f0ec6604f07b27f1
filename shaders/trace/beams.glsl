// Traces the shadows of many nearby points and many lights at once.
//
// Rays from neighbouring pixels to one light are nearly the same ray, and tracing them one to a lane has every lane
// test the same boxes. So one thick ray, a beam, stands for them all. The beams to a batch of lights share one list of
// tasks, and each lane takes a different task: a beam against a box, or a beam against a triangle. Only the few
// triangles that are left, the candidates, meet the lanes' own rays, so each ray gets the answer that it would get alone.
#include "trace/bvh.glsl"
#include "trace/shadow_ray.glsl"

const uint maxCandidatesPerBeam = 64U;  // beams that average more are too thick for the geometry, and single rays are faster

// The box around the points that the rays start from.
struct Bundle {
    vec3 center;
    vec3 halfExtent;
};

// A lane's rays, a bit for each light of the batch.
struct ShadowBits {
    uint open;           // no merged geometry blocks it
    uint unresolved;     // it must be traced alone
    uint nearInstances;  // if open, it must still be traced through the placed instances
};

// A task is a link, without its leaf bit, above the number of a beam.
const uint beamBits = 4U;

// Each subgroup has its share of these. They are kept under 6 KiB, past which NVIDIA runs fewer workgroups at once.
const uint groupSize = tileSide * tileSide;
const uint lanesPerBeam = 2U;
const uint lanesPerPlanes = 2U;
const uint tasksPerLane = 8U;
shared uint batchLights[groupSize / lanesPerBeam];
shared vec4 beamTargets[groupSize / lanesPerBeam];  // from the bundle's centre; w is 0 for a directional light
shared vec4 beamScales[groupSize / lanesPerBeam];   // as in Slabs, and the reach
shared uint tasks[groupSize * tasksPerLane];        // nodes from the bottom, leaves from the top
shared uint candidates[groupSize];                    // a triangle above the number of a beam
shared mat4 candidatePlanes[groupSize / lanesPerPlanes];

uint lane;
uint laneCount;  // those that take tasks
uint firstLane;
uint batchSize;
uint firstBeam;

void joinSubgroup() {
    uvec4 present = subgroupBallot(true);
    uint share = groupSize / gl_NumSubgroups;
    lane = subgroupBallotExclusiveBitCount(present);
    laneCount = min(min(subgroupBallotBitCount(present), share), lanesPerBeam << beamBits);
    firstLane = gl_SubgroupID * share;
    batchSize = laneCount / lanesPerBeam;
    firstBeam = firstLane / lanesPerBeam;
}

// The ballots keep the lanes together. subgroupBarrier would too, but lavapipe takes it for a workgroup's barrier.
void shareWrites() {
    subgroupMemoryBarrierShared();
}

uint taskOf(uint link, uint beam) {
    return link << beamBits | beam;
}

uint linkOf(uint task) {
    return task >> beamBits;
}

uint beamOf(uint task) {
    return task % (1U << beamBits);
}

bool hasBit(uint mask, uint bit) {
    return (mask >> bit & 1U) != 0U;
}

float sumOfMagnitudes(vec3 v) {
    return abs(v.x) + abs(v.y) + abs(v.z);
}

void aimBeam(uint beam, Bundle bundle) {
    Light light = lights[batchLights[firstBeam + beam]];
    vec3 toLight = vectorToLight(light, bundle.center);
    beamTargets[firstBeam + beam] = vec4(toLight, isDirectional(light) ? 0.0 : 1.0);
    beamScales[firstBeam + beam] = vec4(slabsOf(vec3(0.0), toLight).scale, isDirectional(light) ? farAway : 1.0);
}

bool beamEnters(uint beam, Bundle bundle, BvhChild child) {
    vec4 scale = beamScales[firstBeam + beam];
    float entry;
    return entersBox(Slabs(scale.xyz, vec3(0.0)), child.center - bundle.center, child.halfExtent + bundle.halfExtent, scale.w, entry);
}

// The triangle's shadow lies on the positive side of these, which are given about the bundle's centre.
// The planes through the edges stand a little wide, so that rounding hides no hit from the exact test.
mat4 shadowPlanes(BvhTriangle triangle, Bundle bundle, vec4 target) {
    mat3 corners = mat3(triangle.a - bundle.center, triangle.b - bundle.center, triangle.c - bundle.center);
    mat3 edges = mat3(triangle.b - triangle.a, triangle.c - triangle.b, triangle.a - triangle.c);
    vec3 normal = cross(edges[0], edges[1]);
    float side = dot(normal, target.xyz - target.w * corners[0]) < 0.0 ? -1.0 : 1.0;
    float rounding = 2e-6 * sumOfMagnitudes(max(abs(corners[0]), max(abs(corners[1]), abs(corners[2]))) + bundle.halfExtent);

    mat4 planes;
    planes[3] = side * vec4(-normal, dot(normal, corners[0]));
    [[unroll]] for (int i = 0; i < 3; ++i) {
        vec3 toLight = target.xyz - target.w * corners[i];
        vec3 inward = side * cross(toLight, edges[i]);
        planes[i] = vec4(inward, rounding * sumOfMagnitudes(toLight) * sumOfMagnitudes(edges[i]) - dot(inward, corners[i]));
    }
    return planes;
}

bool allPositive(vec4 v) {
    return min(min(v.x, v.y), min(v.z, v.w)) > 0.0;
}

bool mayShadow(mat4 planes, Bundle bundle) {
    vec4 farthest;
    [[unroll]] for (int i = 0; i < 4; ++i) farthest[i] = dot(abs(planes[i].xyz), bundle.halfExtent) + planes[i].w;
    return allPositive(farthest);
}

struct Worklist {
    uint nodes;
    uint leaves;
    uint beams;          // those with an open ray
    uint nearInstances;  // those that this lane saw enter an instance's box
    int testsLeft;       // before the beams give way to single rays
};

uint nodeSlot(uint index) {
    return firstLane * tasksPerLane + index;
}

uint leafSlot(uint index) {
    return (firstLane + laneCount) * tasksPerLane - 1U - index;
}

void push(inout Worklist work, uint link, uint beam, bool pushes) {
    uvec4 nodes = subgroupBallot(pushes && !isLeaf(link));
    uvec4 leaves = subgroupBallot(pushes && isLeaf(link));
    uint nodeIndex = work.nodes + subgroupBallotExclusiveBitCount(nodes);
    uint leafIndex = work.leaves + subgroupBallotExclusiveBitCount(leaves);
    if (pushes) tasks[isLeaf(link) ? leafSlot(leafIndex) : nodeSlot(nodeIndex)] = taskOf(link, beam);
    work.nodes += subgroupBallotBitCount(nodes);
    work.leaves += subgroupBallotBitCount(leaves);
    shareWrites();
}

void testBoxes(inout Worklist work, Bundle bundle) {
    uint taken = min(work.nodes, laneCount / bvhWidth);
    work.nodes -= taken;
    bool enters = lane < taken * bvhWidth;
    uint task = enters ? tasks[nodeSlot(work.nodes + lane / bvhWidth)] : 0U;
    BvhChild child = bvhChildren[linkOf(task) + lane % bvhWidth];
    enters = beamEnters(beamOf(task), bundle, child) && enters && hasBit(work.beams, beamOf(task));
    // The tree over instances comes before the first mesh's.
    if (has(featureInstances) && enters && isLeaf(child.link) && linkOf(task) < rootOf(0U)) {
        work.nearInstances |= 1U << beamOf(task);
        enters = false;
    }
    push(work, child.link, beamOf(task), enters);
}

// Fills `candidates`. Returns those whose shadow this lane's point is in, or very near.
uint testTriangles(inout Worklist work, Bundle bundle, vec3 origin) {
    uint taken = min(work.leaves, laneCount / bvhLeafItems);
    work.leaves -= taken;
    bool candidate = lane < taken * bvhLeafItems;
    uint task = tasks[leafSlot(work.leaves + (candidate ? lane / bvhLeafItems : 0U))];
    uint item = leafFirst(linkOf(task)) + lane % bvhLeafItems;
    candidate = candidate && item <= leafLast(linkOf(task)) && hasBit(work.beams, beamOf(task));
    mat4 planes = shadowPlanes(bvhTriangles[candidate ? item : 0U], bundle, beamTargets[firstBeam + beamOf(task)]);
    candidate = candidate && mayShadow(planes, bundle);

    uvec4 ballot = subgroupBallot(candidate);
    uint count = subgroupBallotBitCount(ballot);
    uint mine = subgroupBallotExclusiveBitCount(ballot);
    if (candidate) candidates[firstLane + mine] = taskOf(item, beamOf(task));
    work.testsLeft -= int(count + taken / 2U);

    vec4 point = vec4(origin - bundle.center, 1.0);
    uint likely = 0U;
    uint room = laneCount / lanesPerPlanes;
    for (uint first = 0U; first < count; first += room) {
        uint base = firstLane / lanesPerPlanes - first;
        if (candidate && mine - first < room) candidatePlanes[base + mine] = planes;
        shareWrites();
        for (uint i = first; i < min(count, first + room); ++i) likely |= allPositive(point * candidatePlanes[base + i]) ? 1U << i : 0U;
        shareWrites();
    }
    return likely;
}

// The exact test, of this lane's own rays.
void confirmCandidates(uint likely, vec3 origin, inout ShadowBits bits) {
    for (; likely != 0U; likely &= likely - 1U) {
        uint candidate = candidates[firstLane + findLSB(likely)];
        uint bit = 1U << beamOf(candidate);
        if ((bits.open & bit) == 0U) continue;
        Ray ray = rayToLight(lights[batchLights[firstBeam + beamOf(candidate)]], origin);
        vec3 passing = vec3(1.0);
        bool passes = passesTriangle(ray, planeOf(ray.direction), bvhTriangles[linkOf(candidate)], passing);
        if (passes && passing != vec3(1.0)) bits.unresolved |= bit;  // a bit cannot hold a tint
        if (!passes || passing != vec3(1.0)) bits.open &= ~bit;
    }
}

// All lanes call this together. Those outside the bundle pass no rays, and help.
ShadowBits traceBeams(Bundle bundle, vec3 origin, uint rays) {
    ShadowBits bits = ShadowBits(rays, 0U, 0U);
    uint beams = subgroupOr(rays);
    Worklist work = Worklist(0U, 0U, beams, 0U, int(maxCandidatesPerBeam) * bitCount(beams));
    bool starts = lane < batchSize && hasBit(beams, lane);
    if (starts) aimBeam(lane, bundle);
    if (has(featureInstances)) push(work, 0U, lane, starts);
    push(work, rootOf(0U), lane, starts);

    while (work.nodes + work.leaves > 0U && work.beams != 0U) {
        if (work.nodes + work.leaves + laneCount > laneCount * tasksPerLane || work.testsLeft < 0) {
            return ShadowBits(0U, bits.open | bits.unresolved, 0U);
        }
        if (work.nodes > 0U && work.leaves < laneCount / bvhLeafItems) {
            testBoxes(work, bundle);
        } else {
            confirmCandidates(testTriangles(work, bundle, origin), origin, bits);
            work.beams = subgroupOr(bits.open);
        }
    }
    if (has(featureInstances)) bits.nearInstances = subgroupOr(work.nearInstances);
    return bits;
}
