// What the two shaders of MedianSort share. An item is a BvhChild or a BvhTriangle, moved as rows of words.
#include "vulkan/arrays.glsl"
#include "bvh_layout.h"
#include "bvh/box.glsl"

layout(push_constant) uniform Arguments {
    SortArguments arguments;
};

WRITABLE_ARRAY_OF(uvec4, 16);

struct Item {
    uvec4 rows[3];
};

Item loadItem(uint index) {
    Writableuvec4 source = Writableuvec4(arguments.source);
    uint row = index * arguments.itemRows;
    return Item(uvec4[](source.at[row], source.at[row + 1U], source.at[row + arguments.itemRows - 1U]));
}

void storeItem(uint index, Item item) {
    Writableuvec4 target = Writableuvec4(arguments.target);
    uint row = index * arguments.itemRows;
    target.at[row] = item.rows[0];
    target.at[row + 1U] = item.rows[1];
    if (arguments.itemRows == 3U) target.at[row + 2U] = item.rows[2];
}

vec3 centerOf(Item item) {
    vec3 a = uintBitsToFloat(item.rows[0].xyz), b = uintBitsToFloat(item.rows[1].xyz), c = uintBitsToFloat(item.rows[2].xyz);
    precise vec3 center = arguments.itemRows == 3U ? 0.5 * (min(a, min(b, c)) + max(a, max(b, c))) : a;
    return center;
}

// Breaks ties, so that the tree does not depend on the order in which invocations run.
uint identityOf(Item item) {
    return item.rows[0].w;
}

// Integers in the order of the floats. Atomics take them, and even a NaN has a place among them, so no item is lost.
uvec3 orderedBits(vec3 v) {
    return floatBitsToUint(v) ^ (uvec3(floatBitsToInt(v) >> 31) | 0x80000000U);
}

vec3 fromOrderedBits(uvec3 bits) {
    return uintBitsToFloat(bits ^ (uvec3(ivec3(~bits) >> 31) | 0x80000000U));
}
