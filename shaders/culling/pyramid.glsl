// A depth pyramid, in a buffer. A texel of level n holds the least value in a square of 2^(n + 1) pixels a side.
// The levels lie side by side, each in half the width of the one before.
#ifndef PYRAMID_GLSL
#define PYRAMID_GLSL

WRITABLE_ARRAY_OF(float, 4);

// `size` is the image's. At the last level, one texel covers it all.
uint pyramidLevels(uvec2 size) {
    return findMSB(max(max(size.x, size.y) - 1U, 1U)) + 1U;
}

uvec2 lastPyramidTexel(uvec2 size, uint level) {
    return size - 1U >> level + 1U;
}

uint pyramidIndex(uvec2 size, uint level, uvec2 texel) {
    uint stride = 1U << pyramidLevels(size);
    return texel.y * stride + stride - (stride >> level) + texel.x;
}

#define pyramidTexel(address, size, level, texel) Writablefloat(address).at[pyramidIndex(size, level, texel)]

#endif
