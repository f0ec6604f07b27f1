#version 460
// Turns the blocks' survivors into each batch's draws. They keep their order, which decides between coplanar triangles,
// so a plain atomic counter would not do.
#include "culling/arguments.glsl"

WRITABLE_ARRAY_OF(IndexedDraw, 4);

shared uint earlierDraws;

void main() {
    uint lane = gl_LocalInvocationIndex;
    if (lane == 0U) earlierDraws = 0U;
    barrier();

    uint batchIndex = ownBatch();
    CullBatch batch = batches[batchIndex];
    uint sum = 0U;
    for (uint block = batch.firstBlock + lane; block < ownBlock; block += cullBlockSize) sum += blockCounts[inOwnRow(block)];
    if (sum > 0U) atomicAdd(earlierDraws, sum);
    barrier();

    uint count = blockCounts[inOwnRow(ownBlock)];
    bool isLastBlock = (ownBlock - batch.firstBlock + 1U) * cullBlockSize >= batch.itemCount;
    if (isLastBlock && lane == 0U) Writableuint(arguments.drawCounts).at[ownRow * arguments.batchCount + batchIndex] = earlierDraws + count;
    if (lane >= count) return;

    uvec2 survivor = survivors[inOwnRow(ownBlock) * cullBlockSize + lane];
    WritableIndexedDraw(arguments.draws).at[inOwnRow(batch.firstBlock) * cullBlockSize + earlierDraws + lane] =
        IndexedDraw(3U * clusters[survivor.x].triangleCount, 1U, 3U * clusters[survivor.x].firstTriangle, 0U, survivor.y);
}
