// The push constants of the shaders that keep our BVH up to date.
#ifndef RAYGAUGE_BVH_LAYOUT_H
#define RAYGAUGE_BVH_LAYOUT_H

#include "layout.h"

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): this is GLSL too
#ifdef __cplusplus
namespace raygauge::shader {
#endif

const uint refitGroupSize = 64U;

struct RefitArguments {
    uvec2 children;
    uvec2 areas;  // for each child, sums over its subtree: the areas of its boxes, and of its triangles' own
    uvec2 triangles;
    uvec2 indices;
    uvec2 positions;
    uvec2 runs;  // of children, each as its first and its count
    uvec2 runRange;  // the first of those to refit, and one past the last
};

const uint sortBlockSize = 128U;  // one workgroup sorts this many items by itself

struct SortArguments {
    uvec2 source;
    uvec2 target;
    uint itemCount;
    uint itemRows;   // 2 for a BvhChild, 3 for a BvhTriangle
    uint blockSize;  // a power of two
};

#ifdef __cplusplus
}  // namespace raygauge::shader
#endif
// NOLINTEND(*-avoid-c-arrays, *-member-init)

#endif
