// What the CPU and the shaders both read of skins and morph targets, under the same rules as layout.h.
#ifndef RAYGAUGE_DEFORM_LAYOUT_H
#define RAYGAUGE_DEFORM_LAYOUT_H

#include "layout.h"

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): this is GLSL too
#ifdef __cplusplus
namespace raygauge::shader {
#endif

const uint deformGroupSize = 64U;

// Meshes at rest lie in one array of vec4. A stream is a run of it, with a row for each vertex of a primitive.
const uint noStream = ~0U;

struct Morph {
    uint positions;  // the streams of its offsets
    uint normals;
    uint tangents;
    float weight;
};

// From the bind pose to the mesh's space.
struct Joint {
    vec4 rows[3];
};

// One primitive to deform.
struct DeformJob {
    uint firstVertex;  // where the result goes
    uint vertexCount;
    uint positions;  // its streams at rest
    uint normals;
    uint tangents;
    uint influences;     // a stream of four joints' numbers, and then one of their weights, which add up to 1
    uint influenceSets;  // the number of such pairs
    uint firstJoint;
    uint firstMorph;
    uint morphCount;
    uvec2 unused;
};

// Vulkan's push constants: the addresses of the arrays.
struct DeformArguments {
    uvec2 rest;
    uvec2 jobs;
    uvec2 joints;
    uvec2 morphs;
    uvec2 positions;
    uvec2 attributes;
    uint jobCount;
};

#ifdef __cplusplus
}  // namespace raygauge::shader
#endif
// NOLINTEND(*-avoid-c-arrays, *-member-init)

#endif
