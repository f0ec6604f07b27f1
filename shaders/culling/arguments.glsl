// What the two kernels that cull share. A workgroup takes one block of items, in one view.
// ARGUMENTS is the kernel's own struct.
#include "vulkan/arrays.glsl"
#include "cull_layout.h"

layout(local_size_x = cullBlockSize) in;

layout(push_constant) uniform Arguments {
    ARGUMENTS arguments;
};

ARRAY_OF(CullBatch, 16);
WRITABLE_ARRAY_OF(uint, 4);
WRITABLE_ARRAY_OF(Survivor, 4);

#define batches CullBatchArray(arguments.batches).at
#define survivors WritableSurvivor(arguments.survivors).at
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
