// Rays through our own BVH, each lane by itself. The stacks are sized for the worst case of the trees at hand.
#ifndef BVH_GLSL
#define BVH_GLSL

#include "bvh/link.glsl"
#include "trace/counters.glsl"
#include "trace/intersect.glsl"

layout(constant_id = constantMeshStack) const uint meshStackSize = 1U;
layout(constant_id = constantInstanceStack) const uint instanceStackSize = 1U;

const uint noLink = ~0U;  // counts as a leaf
const uint mostListedInstances = 12U;

// The walks below keep their stacks in globals, since GLSL would copy an array passed to a function.
uint meshStack[meshStackSize];
uint instanceStack[instanceStackSize + mostListedInstances];

uint popMesh(inout uint depth) {
    return depth == 0U ? noLink : meshStack[--depth];
}

// The node's children, with where the ray enters each, or noRange.
void enterChildren(uint node, Slabs slabs, float reach, bool nearestFirst, out uint links[bvhWidth], out float entries[bvhWidth]) {
    if (nearestFirst) countBvhStep();
    [[unroll]] for (uint i = 0U; i < bvhWidth; ++i) {
        BvhChild child = bvhChildren[node + i];
        links[i] = child.link;
        if (!entersBox(slabs, child.center, child.halfExtent, reach, entries[i])) entries[i] = noRange;
    }
    if (!nearestFirst) return;
    const uvec2 network[5] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}};
    [[unroll]] for (uint i = 0U; i < 5U; ++i) {
        uint a = network[i].x, b = network[i].y;
        uvec2 pair = entries[a] <= entries[b] ? uvec2(links[a], links[b]) : uvec2(links[b], links[a]);
        vec2 sorted = vec2(min(entries[a], entries[b]), max(entries[a], entries[b]));
        links[a] = pair.x, links[b] = pair.y;
        entries[a] = sorted.x, entries[b] = sorted.y;
    }
}

// Descends from `link` to the next leaf that the ray enters, or to noLink.
uint nextLeaf(uint link, inout uint depth, Slabs slabs, float reach, bool nearestFirst) {
    while (!isLeaf(link)) {
        uint links[bvhWidth];
        float entries[bvhWidth];
        enterChildren(link, slabs, reach, nearestFirst, links, entries);
        link = noLink;
        [[unroll]] for (int i = int(bvhWidth) - 1; i >= 0; --i) {
            if (entries[i] == noRange) continue;
            if (link != noLink) meshStack[depth++] = link;
            link = links[i];
        }
        if (link == noLink) link = popMesh(depth);
    }
    return link;
}

// A walk over the instances starts with these on its stack: their tree's root, or the few leaves that a beam has found.
uint instanceDepth;

void listNoInstances() {
    instanceDepth = 0U;
}

void listInstance(uint link) {
    instanceStack[instanceDepth++] = link;
}

void listAllInstances() {
    listNoInstances();
    if (has(featureInstances)) listInstance(0U);
}

uint popInstance() {
    return instanceDepth == 0U ? noLink : instanceStack[--instanceDepth];
}

// The next placed instance whose box the ray enters, or 0.
uint nextInstance(Ray ray, bool nearestFirst) {
    if (!has(featureInstances)) return 0U;
    Slabs slabs = slabsOf(ray.origin, ray.direction);
    uint link = popInstance();
    while (!isLeaf(link)) {
        uint links[bvhWidth];
        float entries[bvhWidth];
        enterChildren(link, slabs, ray.reach, nearestFirst, links, entries);
        link = noLink;
        [[unroll]] for (int i = int(bvhWidth) - 1; i >= 0; --i) {
            if (entries[i] == noRange) continue;
            if (link != noLink) listInstance(link);
            link = links[i];
        }
        if (link == noLink) link = popInstance();
    }
    return link == noLink ? 0U : leafFirst(link);
}

// The direction is not normalized, so distances mean the same in both spaces.
Ray inObjectSpace(Ray ray, uint instance) {
    if (!isPlaced(instance)) return ray;
    mat3x4 matrix = objectFromWorld(instance);
    return Ray(vec4(ray.origin, 1.0) * matrix, vec4(ray.direction, 0.0) * matrix, ray.reach);
}

uint rootOf(uint instance) {
    return meshTable[isPlaced(instance) ? instances[instance].mesh : 0U];
}

// Keeps the triangle as the hit, and shortens the ray to it, if it is the closest so far.
void meetTriangle(inout Ray ray, RayPlane plane, BvhTriangle triangle, uint instance, bool backFaces, bool cutOuts, inout Hit hit) {
    Crossing crossing;
    if (!crosses(ray, plane, triangle, crossing)) return;
    // A tie must not depend on the tree's order, which varies with the builder's threads.
    bool later = triangle.triangle > hit.triangle || (triangle.triangle == hit.triangle && instance >= hit.instance);
    if (crossing.distance == ray.reach && later) return;
    if (!crossing.front && !backFaces && (triangle.triangleClass & triangleDoubleSided) == 0U) return;
    if (cutOuts && (triangle.triangleClass & triangleAlpha) != 0U && hitIsCutOut(triangle.triangle, crossing.barycentrics)) return;
    hit = Hit(triangle.triangle, instance, crossing.barycentrics);
    ray.reach = crossing.distance;
}

// `hit` is the closest that is known already, and the ray ends there.
Hit closerHit(Ray worldRay, Hit hit, uint walk, bool backFaces, bool cutOuts) {
    bool merged = walk == walkEverything;
    if (merged) listAllInstances();
    uint instance = merged ? 0U : nextInstance(worldRay, true);
    for (; merged || instance != 0U; merged = false, instance = nextInstance(worldRay, true)) {
        Ray ray = inObjectSpace(worldRay, instance);
        Slabs slabs = slabsOf(ray.origin, ray.direction);
        RayPlane plane = planeOf(ray.direction);
        uint depth = 0U;
        for (uint link = rootOf(instance);; link = popMesh(depth)) {
            link = nextLeaf(link, depth, slabs, ray.reach, true);
            if (link == noLink) break;
            for (uint i = leafFirst(link); i <= leafLast(link); ++i) meetTriangle(ray, plane, bvhTriangles[i], instance, backFaces, cutOuts, hit);
        }
        worldRay.reach = ray.reach;
    }
    return hit;
}

Hit closestHit(Ray ray, bool backFaces, bool cutOuts) {
    return closerHit(ray, miss, walkEverything, backFaces, cutOuts);
}

vec3 transmittance(Ray worldRay, uint walk) {
    vec3 passing = vec3(1.0);
    bool merged = walk == walkEverything;
    if (merged || walk == walkInstances) listAllInstances();
    uint instance = merged ? 0U : nextInstance(worldRay, false);
    for (; merged || instance != 0U; merged = false, instance = nextInstance(worldRay, false)) {
        Ray ray = inObjectSpace(worldRay, instance);
        Slabs slabs = slabsOf(ray.origin, ray.direction);
        RayPlane plane = planeOf(ray.direction);
        uint depth = 0U;
        for (uint link = rootOf(instance);; link = popMesh(depth)) {
            link = nextLeaf(link, depth, slabs, ray.reach, false);
            if (link == noLink) break;
            for (uint i = leafFirst(link); i <= leafLast(link); ++i) {
                if (!passesTriangle(ray, plane, bvhTriangles[i], passing)) return vec3(0.0);
            }
        }
    }
    return passing;
}

#endif
