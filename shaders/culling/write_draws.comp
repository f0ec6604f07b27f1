#version 460
// Turns the blocks' survivors into each batch's draws. They keep their order, which decides between coplanar triangles,
// so a plain atomic counter would not do.
#define ARGUMENTS WriteDrawsArguments
#include "culling/arguments.glsl"

WRITABLE_ARRAY_OF(IndexedDraw, 4);

shared uint earlierDraws;
shared uint ownTriangles;

void main() {
    uint lane = gl_LocalInvocationIndex;
    if (lane == 0U) earlierDraws = ownTriangles = 0U;
    barrier();

    uint batchIndex = ownBatch();
    CullBatch batch = batches[batchIndex];
    uint sum = 0U;
    for (uint block = batch.firstBlock + lane; block < ownBlock; block += cullBlockSize) sum += blockCounts[inOwnRow(block)];
    if (sum > 0U) atomicAdd(earlierDraws, sum);
    uint count = blockCounts[inOwnRow(ownBlock)];
    uint survivor = inOwnRow(ownBlock) * cullBlockSize + lane;
    if (lane < count) atomicAdd(ownTriangles, survivors[survivor].triangleCount);
    barrier();

    bool isLastBlock = (ownBlock - batch.firstBlock + 1U) * cullBlockSize >= batch.itemCount;
    if (isLastBlock && lane == 0U) Writableuint(arguments.drawCounts).at[ownRow * arguments.batchCount + batchIndex] = earlierDraws + count;
    if (lane >= count) return;

    if (lane == 0U) atomicAdd(Writableuint(arguments.keptTriangles).at[0], ownTriangles);
    uint slot = inOwnRow(batch.firstBlock) * cullBlockSize + earlierDraws + lane;
    // Field by field: for SPIR-V 1.3, glslang 11 gives the store of a whole struct the wrong alignments.
    WritableIndexedDraw draws = WritableIndexedDraw(arguments.draws);
    draws.at[slot].indexCount = 3U * survivors[survivor].triangleCount;
    draws.at[slot].instanceCount = 1U;
    draws.at[slot].firstIndex = 3U * survivors[survivor].firstTriangle;
    draws.at[slot].vertexOffset = 0U;
    draws.at[slot].firstInstance = survivors[survivor].instance;
}
