#version 460
// Makes all the splits within a small block at once. Each invocation holds an item, and finds its place by counting
// those that come before it.
#include "bvh/sort.glsl"

layout(local_size_x = sortBlockSize) in;

shared vec3 centers[sortBlockSize];
shared uint identities[sortBlockSize];

// Where the item at `slot` goes when those in [first, end) are sorted along their longest axis.
uint sortedSlot(uint slot, uint first, uint end) {
    Box bounds = emptyBox;
    for (uint i = first; i < end; ++i) bounds = around(bounds, Box(centers[i], centers[i]));
    int axis = longestAxis(bounds);
    uint key = orderedBits(centers[slot])[axis];
    uint before = 0U;
    for (uint i = first; i < end; ++i) {
        uint other = orderedBits(centers[i])[axis];
        before += uint(other != key ? other < key : identities[i] != identities[slot] ? identities[i] < identities[slot] : i < slot);
    }
    return first + before;
}

void main() {
    for (uint first = gl_WorkGroupID.x * sortBlockSize; first < arguments.itemCount; first += gl_NumWorkGroups.x * sortBlockSize) {
        uint count = min(sortBlockSize, arguments.itemCount - first);
        uint slot = gl_LocalInvocationIndex;
        bool holdsItem = slot < count;
        Item item = loadItem(first + min(slot, count - 1U));
        memoryBarrierBuffer();  // the source may be the target
        for (uint size = sortBlockSize; size > bvhLeafItems; size /= 2U) {
            centers[slot] = centerOf(item);
            identities[slot] = identityOf(item);
            barrier();
            uint start = slot / size * size;
            if (holdsItem) slot = sortedSlot(slot, start, min(start + size, count));
            barrier();
        }
        if (holdsItem) storeItem(first + slot, item);
    }
}
