// What the CPU and the shaders that cull clusters both read, under the same rules as layout.h.
#ifndef RAYGAUGE_CULL_LAYOUT_H
#define RAYGAUGE_CULL_LAYOUT_H

#include "layout.h"

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): this is GLSL too
#ifdef __cplusplus
namespace raygauge::shader {
#endif

// A chunk of triangles, in its mesh's space. An object is one material of one node, and all its clusters change their
// level of detail together, so that no crack opens between them.
struct Cluster {
    vec3 center;
    uint firstTriangle;
    vec3 halfExtent;
    uint triangleCount;
    vec3 objectCenter;
    float objectRadius;
    uint coarser;        // the cluster that takes its place at the next level, which may have no triangles
    float coarserError;  // of that level, or noRange if there is none
    uint deforms;        // then only its mesh's bounds hold
    uint unused;
};

struct MeshBounds {
    vec4 center;
    vec4 halfExtent;
};

struct CullView {
    mat4 clipFromWorld;
    vec3 reachCenter;
    float reachRadius;  // or noRange
    vec2 size;
    float errorPerDepth;  // what a level of detail may have, in metres, where clip w is 1
    uint unused;
};

// Some clusters of some instances. An item is one cluster of one instance, and a batch numbers its items from 0.
struct CullRun {
    uint firstItem;
    uint firstCluster;
    uint clusterCount;
    uint firstInstance;  // with the face and the probe of a forward draw
};

const uint cullBlockSize = 128U;  // the items of one workgroup

// Draws that share their pipeline state.
struct CullBatch {
    uint firstRun;
    uint runCount;
    uint itemCount;
    uint firstBlock;
};

// The arguments of an indexed indirect draw.
struct IndexedDraw {
    uint indexCount;
    uint instanceCount;
    uint firstIndex;
    uint vertexOffset;
    uint firstInstance;
};

// Occlusion culling first draws what the last frame saw, and then what that leaves in sight.
const uint cullWithoutOcclusion = 0U;
const uint cullEarly = 1U;
const uint cullLate = 2U;

// Each buffer from `survivors` on has a row for each view.
struct CullArguments {
    uvec2 clusters;
    uvec2 instances;
    uvec2 meshBounds;
    uvec2 views;
    uvec2 runs;
    uvec2 batches;
    uvec2 wasVisible;  // a word for each item
    uvec2 pyramid;
    uvec2 survivors;  // each block's, as a cluster and an instance
    uvec2 blockCounts;
    uvec2 draws;
    uvec2 drawCounts;
    uint batchCount;
    uint phase;
};

#ifdef __cplusplus
}  // namespace raygauge::shader
#endif
// NOLINTEND(*-avoid-c-arrays, *-member-init)

#endif
