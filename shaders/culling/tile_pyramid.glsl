// The pyramids of tiles, which lie tilePyramidTexels apart.
#include "cull_layout.h"
#include "culling/pyramid.glsl"

// A tile's pyramid is that of the tile halved so many times.
uint tileShift(uint size) {
    return uint(findMSB((size - 1U) / (2U * tilePyramidSide)) + 1);
}

uvec2 reducedTile(uint size) {
    return uvec2((size - 1U >> tileShift(size)) + 1U);
}
