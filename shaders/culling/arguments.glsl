// What the two kernels that cull share. A workgroup takes one block of items, in one view.
#include "vulkan/arrays.glsl"
#include "cull_layout.h"

layout(local_size_x = cullBlockSize) in;

layout(push_constant) uniform Arguments {
    CullArguments arguments;
};

ARRAY_OF(Cluster, 16);
ARRAY_OF(CullBatch, 16);
WRITABLE_ARRAY_OF(uint, 4);
WRITABLE_ARRAY_OF(uvec2, 8);

#define clusters ClusterArray(arguments.clusters).at
#define batches CullBatchArray(arguments.batches).at
#define survivors Writableuvec2(arguments.survivors).at
#define blockCounts Writableuint(arguments.blockCounts).at

#define ownBlock gl_WorkGroupID.x
#define ownRow gl_WorkGroupID.y

uint inOwnRow(uint block) {
    return ownRow * gl_NumWorkGroups.x + block;
}

// An empty batch starts at the same block as the next, so the last that fits is the one.
uint ownBatch() {
    uint batch = arguments.batchCount - 1U;
    while (batches[batch].firstBlock > ownBlock) --batch;
    return batch;
}
