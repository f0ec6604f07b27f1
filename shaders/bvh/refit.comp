#version 460
// Recomputes the boxes of one level of some trees, from their triangles or from the level below.
#include "vulkan/arrays.glsl"
#include "bvh_layout.h"

layout(local_size_x = refitGroupSize) in;

layout(push_constant) uniform Arguments {
    RefitArguments arguments;
};

ARRAY_OF(uint, 4);
ARRAY_OF(uvec2, 8);
ARRAY_OF(VertexPosition, 16);
WRITABLE_ARRAY_OF(BvhChild, 16);
WRITABLE_ARRAY_OF(BvhTriangle, 16);
WRITABLE_ARRAY_OF(vec2, 8);

#define children WritableBvhChild(arguments.children).at
#define areas Writablevec2(arguments.areas).at

#include "bvh/box.glsl"
#include "bvh/link.glsl"

vec3 cornerOf(uint triangle, uint corner) {
    return VertexPositionArray(arguments.positions).at[uintArray(arguments.indices).at[3U * triangle + corner]].position;
}

// Copies the triangle's corners into the tree.
Box updateTriangle(uint item) {
    WritableBvhTriangle triangles = WritableBvhTriangle(arguments.triangles);
    uint triangle = triangles.at[item].triangle;
    vec3 a = cornerOf(triangle, 0U), b = cornerOf(triangle, 1U), c = cornerOf(triangle, 2U);
    triangles.at[item].a = a;
    triangles.at[item].b = b;
    triangles.at[item].c = c;
    return Box(min(a, min(b, c)), max(a, max(b, c)));
}

void refit(uint index) {
    if (children[index].halfExtent.x < 0.0) return;
    uint link = children[index].link;
    Box box = emptyBox;
    vec2 sums = vec2(0.0);
    if (isLeaf(link)) {
        for (uint item = leafFirst(link); item <= leafLast(link); ++item) {
            Box triangle = updateTriangle(item);
            box = around(box, triangle);
            sums.y += areaOf(triangle);
        }
    } else {
        for (uint i = link; i < link + bvhWidth; ++i) {
            BvhChild below = children[i];
            if (below.halfExtent.x < 0.0) continue;
            box = around(box, Box(below.center - below.halfExtent, below.center + below.halfExtent));
            sums += areas[i];
        }
    }
    areas[index] = sums + vec2(areaOf(box), 0.0);

    vec3 center = 0.5 * (box.low + box.high), halfExtent = 0.5 * (box.high - box.low);
    children[index].center = center;
    children[index].halfExtent = halfExtent + bvhPadding * (abs(center) + max(halfExtent.x, max(halfExtent.y, halfExtent.z)));
}

void main() {
    for (uint row = arguments.runRange.x + gl_WorkGroupID.y; row < arguments.runRange.y; row += gl_NumWorkGroups.y) {
        uvec2 run = uvec2Array(arguments.runs).at[min(row, arguments.runRange.y - 1U)];  // lavapipe reads once more after the last round
        for (uint i = gl_GlobalInvocationID.x; i < run.y; i += gl_NumWorkGroups.x * refitGroupSize) refit(run.x + i);
    }
}
