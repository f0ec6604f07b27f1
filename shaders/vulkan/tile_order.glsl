// Which pixel of a dispatch an invocation shades.

// A few tiles, of glass or of distant detail, take a hundred times as long as the rest. They tend to lie near the
// horizon, and the frame ends sooner when they start first.
uvec2 middleRowsFirst(uvec2 tile) {
    uint middle = gl_NumWorkGroups.y / 2U;
    return uvec2(tile.x, tile.y % 2U == 0U ? middle + tile.y / 2U : middle - 1U - tile.y / 2U);
}

// Gives a subgroup of any size a compact block of the tile.
uvec2 zOrder(uint index) {
    uvec2 bits = uvec2(index, index >> 1);
    return (bits & 1U) | (bits >> 1 & 2U) | (bits >> 2 & 4U);
}

uvec2 shadedPixel() {
    return tileSide * middleRowsFirst(gl_WorkGroupID.xy) + zOrder(gl_LocalInvocationIndex);
}
