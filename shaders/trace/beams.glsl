// Traces the shadows of many nearby points and many lights at once.
//
// Rays from neighbouring pixels to one light are nearly the same ray, and tracing them one to a lane has every lane
// test the same boxes. So one beam stands for them all, and the beams to a batch of lights share a worklist. Only the few
// triangles that are left, the candidates, meet the lanes' own rays, so each ray gets the answer that it would get alone.
#include "trace/shadow_ray.glsl"
#include "trace/worklist.glsl"

const uint maxCandidatesPerBeam = 64U;  // beams that average more are too thick for the geometry, and single rays are faster

// The box around the points that the rays start from.
struct Bundle {
    vec3 center;
    vec3 halfExtent;
};

// A lane's rays, a bit for each light of the batch.
struct ShadowBits {
    uint open;        // no merged geometry blocks it
    uint unresolved;  // it must be traced alone
};

const uint lanesPerBeam = 2U;
const uint lanesPerPlanes = 2U;
shared uint batchLights[groupSize / lanesPerBeam];
shared vec4 beamTargets[groupSize / lanesPerBeam];  // from the bundle's centre; w is 0 for a directional light
shared vec4 beamScales[groupSize / lanesPerBeam];   // as in Slabs, and the reach
shared uint candidates[groupSize];                  // a triangle above the number of a beam
shared mat4 candidatePlanes[groupSize / lanesPerPlanes];

#define batchSize max(laneCount / lanesPerBeam, 1U)
#define firstBeam (firstLane / lanesPerBeam)

// The placed instances that this lane's rays must still be traced through, each above the number of a beam.
uint nearInstances[mostListedInstances];
uint nearCount;
uint beamsNearInstances;

bool hasBit(uint mask, uint bit) {
    return (mask >> bit & 1U) != 0U;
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

// A count past the list's room stands for all the instances.
void noteInstances(uint task, bool found, uint open) {
    while (subgroupAny(found)) {
        uint next = takeTurn(task, found);
        if (!hasBit(open, beamOf(next))) continue;
        if (nearCount < mostListedInstances) nearInstances[nearCount] = next;
        ++nearCount;
        beamsNearInstances |= 1U << beamOf(next);
    }
}

void listInstancesNear(uint beam) {
    if (nearCount > mostListedInstances) {
        listAllInstances();
        return;
    }
    listNoInstances();
    for (uint i = 0U; i < nearCount; ++i) {
        if (beamOf(nearInstances[i]) == beam) listInstance(bvhLeaf | linkOf(nearInstances[i]));
    }
}

// `beams` are those with an open ray in any lane.
void testBoxes(inout Worklist work, Bundle bundle, uint beams, uint open) {
    uint index, beam;
    bool enters = takeChild(work, index, beam);
    BvhChild child = bvhChildren[index];
    enters = beamEnters(beam, bundle, child) && enters && hasBit(beams, beam);
    bool isInstance = holdsInstance(index, child.link);
    push(work, child.link, beam, enters && !isInstance);
    if (has(featureInstances)) noteInstances(taskOf(child.link, beam), enters && isInstance, open);
}

// Fills `candidates`. Returns those whose shadow this lane's point is in, or very near.
uint testTriangles(inout Worklist work, Bundle bundle, uint beams, vec3 origin) {
    uint item, beam;
    bool candidate = takeTriangle(work, item, beam);
    mat4 planes = shadowPlanes(bvhTriangles[item], bundle, beamTargets[firstBeam + beam]);
    candidate = candidate && hasBit(beams, beam) && mayShadow(planes, bundle);

    uvec4 ballot = subgroupBallot(candidate);
    uint count = subgroupBallotBitCount(ballot);
    uint mine = subgroupBallotExclusiveBitCount(ballot);
    if (candidate) candidates[firstLane + mine] = taskOf(item, beam);
    work.testsLeft -= int(count);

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
    ShadowBits bits = ShadowBits(rays, 0U);
    uint beams = subgroupOr(rays);
    Worklist work = Worklist(0U, 0U, int(maxCandidatesPerBeam) * bitCount(beams));
    bool starts = lane < batchSize && hasBit(beams, lane);
    if (starts) aimBeam(lane, bundle);
    if (has(featureInstances)) push(work, 0U, lane, starts);
    push(work, rootOf(0U), lane, starts);

    while (!isEmpty(work) && beams != 0U) {
        if (isOverwhelmed(work)) return ShadowBits(0U, bits.open | bits.unresolved);
        if (nodesAreNext(work)) {
            testBoxes(work, bundle, beams, bits.open);
        } else {
            confirmCandidates(testTriangles(work, bundle, beams, origin), origin, bits);
            beams = subgroupOr(bits.open);
        }
    }
    return bits;
}
