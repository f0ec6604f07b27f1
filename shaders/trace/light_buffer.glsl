// Traces a shadow ray through the merged geometry without the BVH: a still light's buffer lists the few triangles that
// lie in the ray's direction. They meet the same exact test, so the answer is the same.
#ifndef LIGHT_BUFFER_GLSL
#define LIGHT_BUFFER_GLSL

#include "light_buffer_layout.h"
#include "shading/light.glsl"
#include "trace/intersect.glsl"

ARRAY_OF(LightBuffer, 16);
ARRAY_OF(uvec4, 16);

#define lightBuffers LightBufferArray(addresses.lightBuffers).at
#define occluderStarts uintArray(addresses.occluderStarts).at
#define occluderKeys uvec4Array(addresses.occluderKeys).at
#define occluderIndices uintArray(addresses.occluderIndices).at
#define occluders BvhTriangleArray(addresses.occluders).at

bool hasLightBuffer(uint index) {
    return lightBufferUse != lightBuffersNone && lightBuffers[index].reach > 0.0;
}

// The entries of a ray's cell that are still to be read.
struct OccluderList {
    uint next;
    uint end;
    uint subcell;  // as its bit in a key
    uint lastKey;  // those past it lie behind the ray's origin
};

// A light's range may have grown since set-up.
bool serves(LightBuffer own, vec3 origin) {
    vec3 offset = origin - own.center;
    return dot(offset, offset) < own.reach * own.reach;
}

OccluderList occludersOf(LightBuffer own, Light light, vec3 origin) {
    vec3 offset = origin - own.center, size = abs(offset);
    uint axis = size.x >= max(size.y, size.z) ? 0U : size.y >= size.z ? 1U : 2U;
    vec3 seen = axis == 0U ? offset.yzx : axis == 1U ? offset.zxy : offset;
    uint face = 2U * axis + uint(seen.z < 0.0);
    seen = vec3(seen.xy / max(abs(seen.z), 1e-30), abs(seen.z));
    if (isDirectional(light)) {
        face = 0U;
        seen = offset * mat3(own.right.xyz, own.down.xyz, own.direction.xyz);
    }
    float subcells = float(subcellSide * own.side);
    uvec2 subcell = uvec2(clamp((0.5 * seen.xy + 0.5) * subcells, 0.0, subcells - 1.0));
    uint depth = uint(clamp((seen.z - own.firstDepth) * own.stepsPerMetre, 0.0, float(lastDepthStep)));
    uvec2 place = subcell / subcellSide, inCell = subcell % subcellSide;
    uint cell = own.firstCell + place.x + own.side * (place.y + own.side * face);
    return OccluderList(occluderStarts[cell], occluderStarts[cell + 1U], 1U << (inCell.x + subcellSide * inCell.y),
                        ((depth + 1U) << subcellCount) - 1U);
}

// Reads the next few keys, from `first`. Returns a bit for each whose triangle the ray may meet.
uint readKeys(inout OccluderList list, out uint first) {
    uint skipped = list.next % 4U, found = 0U;
    first = list.next - skipped;
    uvec4 keys[keysPerRead / 4U];
    [[unroll]] for (uint i = 0U; i < keysPerRead / 4U; ++i) keys[i] = occluderKeys[first / 4U + i];
    uint key;
    [[unroll]] for (uint i = 0U; i < keysPerRead; ++i) {
        key = keys[i / 4U][i % 4U];
        found |= key <= list.lastKey && (key & list.subcell) != 0U ? 1U << i : 0U;
    }
    list.next = key > list.lastKey ? list.end : first + keysPerRead;
    return found & ((1U << min(list.end - first, keysPerRead)) - (1U << skipped));
}

// `ray` runs to the light's centre. Returns what it must still walk: everything, if the buffer cannot tell.
uint traceLightBuffer(uint index, Ray ray, out vec3 passing) {
    passing = vec3(1.0);
    if (lightBufferUse == lightBuffersNone) return walkEverything;
    LightBuffer own = lightBuffers[index];
    if (!serves(own, ray.origin)) return walkEverything;
    OccluderList list = occludersOf(own, lights[index], ray.origin);
    RayPlane plane = planeOf(ray.direction);
    for (uint found = 0U, first = 0U;; found &= found - 1U) {
        while (found == 0U && list.next < list.end) found = readKeys(list, first);
        if (found == 0U) return has(featureInstances) ? walkInstances : walkNothing;
        uint occluder = occluderIndices[first + findLSB(found)];
        if (occluder == restOfCell) {
            passing = vec3(1.0);
            return walkEverything;
        }
        if (!passesTriangle(ray, plane, occluders[occluder], passing)) break;
    }
    passing = vec3(0.0);
    return walkNothing;
}

#endif
