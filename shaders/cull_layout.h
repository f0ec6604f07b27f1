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
    uint deforms;        // then its box follows its vertices, and its mesh's bounds stand for the object's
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
    uint history;         // its row of wasVisible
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

// Clusters of one instance that were kept, and whose triangles follow each other.
struct Survivor {
    uint firstTriangle;
    uint triangleCount;
    uint instance;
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
// Or it draws once, over a depth that other things have left.
const uint cullOver = 3U;

// Each buffer from `drawnEarly` on has a row for each view.
struct CullArguments {
    uvec2 clusters;
    uvec2 instances;
    uvec2 meshBounds;
    uvec2 views;
    uvec2 runs;
    uvec2 batches;
    uvec2 pyramid;
    uvec2 wasVisible;  // a bit for each item. It only picks the phase, so views may share a row.
    uvec2 drawnEarly;  // likewise a bit
    uvec2 survivors;   // each block's
    uvec2 blockCounts;
    uint batchCount;
    uint phase;
    uint firstBlock;  // no item outside these blocks survives
    uint endBlock;
    uint tilePyramids;  // each view has a pyramid of its own, as a tile
    uint unused;
};

struct WriteDrawsArguments {
    uvec2 batches;
    uvec2 survivors;
    uvec2 blockCounts;
    uvec2 draws;
    uvec2 drawCounts;
    uvec2 keptTriangles;  // a running sum
    uint batchCount;
    uint unused;
};

// A tile's pyramid starts at the level that is at most this wide, so that all take the same room.
const uint tilePyramidSide = 64U;
const uint tilePyramidTexels = 2U * tilePyramidSide * tilePyramidSide;

// A square of a depth image.
struct DepthTile {
    uvec2 corner;
    uint size;
    uint layer;
};

struct TilePyramidArguments {
    uvec2 tiles;
    uvec2 pyramids;
    uint firstLevel;
    uint unused;
};

// A workgroup makes this many levels, of which the first is tileSide wide.
const uint tilePyramidLevelsAtOnce = 4U;

struct FitClustersArguments {
    uvec2 clusters;
    uvec2 fitted;  // their numbers
    uvec2 indices;
    uvec2 positions;
    uint count;
    uint unused;
};

#ifdef __cplusplus
}  // namespace raygauge::shader
#endif
// NOLINTEND(*-avoid-c-arrays, *-member-init)

#endif
