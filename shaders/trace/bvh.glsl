// Rays through our own BVH, each lane by itself. The stacks are sized for the worst case of the trees at hand.
#ifndef BVH_GLSL
#define BVH_GLSL

#include "bvh/link.glsl"
#include "trace/counters.glsl"
#include "trace/intersect.glsl"

layout(constant_id = constantMeshStack) const uint meshStackSize = 1U;
layout(constant_id = constantInstanceStack) const uint instanceStackSize = 1U;

const uint noLink = ~0U;  // counts as a leaf

// The walks below keep their stacks in globals, since GLSL would copy an array passed to a function.
uint meshStack[meshStackSize];
uint instanceStack[instanceStackSize];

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

uint popInstance(inout uint depth) {
    return depth == 0U ? noLink : instanceStack[--depth];
}

uint beginInstances() {
    instanceStack[0] = 0U;
    return has(featureInstances) ? 1U : 0U;
}

// The next placed instance whose box the ray enters, or 0.
uint nextInstance(inout uint depth, Ray ray, bool nearestFirst) {
    if (!has(featureInstances)) return 0U;
    Slabs slabs = slabsOf(ray.origin, ray.direction);
    uint link = popInstance(depth);
    while (!isLeaf(link)) {
        uint links[bvhWidth];
        float entries[bvhWidth];
        enterChildren(link, slabs, ray.reach, nearestFirst, links, entries);
        link = noLink;
        [[unroll]] for (int i = int(bvhWidth) - 1; i >= 0; --i) {
            if (entries[i] == noRange) continue;
            if (link != noLink) instanceStack[depth++] = link;
            link = links[i];
        }
        if (link == noLink) link = popInstance(depth);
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

Hit closestHit(Ray worldRay, bool backFaces, bool cutOuts) {
    Hit hit = miss;
    uint instanceDepth = beginInstances();
    uint instance = 0U;
    do {
        Ray ray = inObjectSpace(worldRay, instance);
        Slabs slabs = slabsOf(ray.origin, ray.direction);
        RayPlane plane = planeOf(ray.direction);
        uint depth = 0U;
        for (uint link = rootOf(instance);; link = popMesh(depth)) {
            link = nextLeaf(link, depth, slabs, ray.reach, true);
            if (link == noLink) break;
            for (uint i = leafFirst(link); i <= leafLast(link); ++i) {
                BvhTriangle triangle = bvhTriangles[i];
                Crossing crossing;
                if (!crosses(ray, plane, triangle, crossing)) continue;
                // A tie must not depend on the tree's order, which varies with the builder's threads.
                bool later = triangle.triangle > hit.triangle || (triangle.triangle == hit.triangle && instance >= hit.instance);
                if (crossing.distance == ray.reach && later) continue;
                if (!crossing.front && !backFaces && (triangle.triangleClass & triangleDoubleSided) == 0U) continue;
                if (cutOuts && (triangle.triangleClass & triangleAlpha) != 0U &&
                    hitIsCutOut(triangle.triangle, crossing.barycentrics)) continue;
                hit = Hit(triangle.triangle, instance, crossing.barycentrics);
                ray.reach = crossing.distance;
            }
        }
        worldRay.reach = ray.reach;
        instance = nextInstance(instanceDepth, worldRay, true);
    } while (instance != 0U);
    return hit;
}

// Returns whether any light is left.
bool passesTriangle(Ray ray, RayPlane plane, BvhTriangle triangle, inout vec3 passing) {
    Crossing crossing;
    if (!crosses(ray, plane, triangle, crossing)) return true;
    if (filteredSignals != 0U) blockerDistance = crossing.distance;
    if (!shadowsAskMaterials() || (triangle.triangleClass & triangleAlpha) == 0U) return false;
    vec3 share = hitTransmittance(triangle.triangle, crossing.barycentrics);
    if (has(featureDimming) && !crossing.ceded) passing *= share;
    return share != vec3(0.0);
}

vec3 transmittance(Ray worldRay, bool instancesOnly) {
    bool merged = !instancesOnly;
    vec3 passing = vec3(1.0);
    uint instanceDepth = beginInstances();
    uint instance = merged ? 0U : nextInstance(instanceDepth, worldRay, false);
    for (; merged || instance != 0U; merged = false, instance = nextInstance(instanceDepth, worldRay, false)) {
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
