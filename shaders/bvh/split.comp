#version 460
// Each workgroup splits a block of items along its longest axis, so that the lower ones fill the block's first half.
// It finds where that half ends by radix selection, a byte of the coordinate at a time.
#include "bvh/sort.glsl"

layout(local_size_x_id = 0) in;

const uint binCount = 256U;
const uint droppedBits = 8U;  // coordinates that differ only in these count as equal

shared uint low[3], high[3];
shared uint histogram[binCount];
shared uint tiesSeen, lowerFilled, upperFilled;

uint first, end;

#define FOR_EACH(i, from, to) for (uint i = from + gl_LocalInvocationIndex; i < to; i += gl_WorkGroupSize.x)

int chooseAxis() {
    FOR_EACH(axis, 0U, 3U) low[axis] = ~0U, high[axis] = 0U;
    barrier();
    uvec3 least = uvec3(~0U), most = uvec3(0U);
    FOR_EACH(i, first, end) {
        uvec3 bits = orderedBits(centerOf(loadItem(i)));
        least = min(least, bits), most = max(most, bits);
    }
    for (int axis = 0; axis < 3; ++axis) atomicMin(low[axis], least[axis]), atomicMax(high[axis], most[axis]);
    barrier();
    return longestAxis(Box(fromOrderedBits(uvec3(low[0], low[1], low[2])), fromOrderedBits(uvec3(high[0], high[1], high[2]))));
}

// Items are ordered by x, and then by y.
uvec2 keyOf(Item item, int axis) {
    return uvec2(orderedBits(centerOf(item))[axis] >> droppedBits, identityOf(item));
}

// The key at this rank. Leaves in `rank` how many items with that very key come before it.
uvec2 selectKey(int axis, inout uint rank) {
    uvec2 prefix = uvec2(0U);
    for (int part = 0; part < 2 && (part == 0 || rank > 0U); ++part) {
        for (int shift = part == 0 ? 24 - int(droppedBits) : 24; shift >= 0; shift -= 8) {
            FOR_EACH(bin, 0U, binCount) histogram[bin] = 0U;
            barrier();
            FOR_EACH(i, first, end) {
                uvec2 key = keyOf(loadItem(i), axis);
                uint digits = key[part] >> shift;
                if (digits / binCount == prefix[part] && (part == 0 || key.x == prefix.x)) atomicAdd(histogram[digits % binCount], 1U);
            }
            barrier();
            uint bin = 0U;
            while (bin < binCount - 1U && rank >= histogram[bin]) rank -= histogram[bin++];
            prefix[part] = prefix[part] * binCount + bin;
            barrier();
        }
    }
    return prefix;
}

void splitBlock() {
    uint lowerCount = min(arguments.blockSize / 2U, end - first);
    int axis = chooseAxis();
    if (gl_LocalInvocationIndex == 0U) tiesSeen = lowerFilled = upperFilled = 0U;
    uint lowerTies = lowerCount;
    uvec2 pivot = selectKey(axis, lowerTies);
    FOR_EACH(i, first, end) {
        Item item = loadItem(i);
        uvec2 key = keyOf(item, axis);
        bool lower = key == pivot ? atomicAdd(tiesSeen, 1U) < lowerTies : key.x != pivot.x ? key.x < pivot.x : key.y < pivot.y;
        storeItem(first + (lower ? atomicAdd(lowerFilled, 1U) : lowerCount + atomicAdd(upperFilled, 1U)), item);
    }
}

void main() {
    for (uint block = gl_WorkGroupID.x; block <= (arguments.itemCount - 1U) / arguments.blockSize; block += gl_NumWorkGroups.x) {
        first = block * arguments.blockSize;
        end = min(first + arguments.blockSize, arguments.itemCount);
        splitBlock();
    }
}
