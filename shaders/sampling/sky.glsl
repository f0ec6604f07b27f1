// Directions towards the bright parts of the sky, by a table of a cube map's texels.
#ifndef SAMPLING_SKY_GLSL
#define SAMPLING_SKY_GLSL

#include "basis.glsl"

const uint skyTableSide = 128U;
const uint skyTableRows = 6U * skyTableSide;  // one face below the other

// The table holds cumulative distributions, each from 0 to 1: that of the rows, and then that within each row. Whoever
// includes this file defines SkyTable, and skyTableEntry(SkyTable, uint).
inline uint startOfSkyRow(uint row) {
    return skyTableRows + 1U + row * (skyTableSide + 1U);
}

// Faces 2a and 2a + 1 lie on the two sides of axis a, and their rows and columns run along the other axes in turn.
// `place` is a column and a row, whose fractions say where in the texel.
inline vec3 pointOnSkyCube(uint face, vec2 place) {
    vec2 across = place * (2.0F / float(skyTableSide)) - 1.0F;
    float side = face % 2U == 0U ? 1.0F : -1.0F;
    return face < 2U ? vec3(side, across.x, across.y) : face < 4U ? vec3(across.y, side, across.x) : vec3(across.x, across.y, side);
}

// The column and the row of the table that a direction falls in.
inline uvec2 skyTexelOf(vec3 direction) {
    vec3 size = abs(direction);
    uint axis = size.x >= max(size.y, size.z) ? 0U : size.y >= size.z ? 1U : 2U;
    vec3 turned = axis == 0U ? vec3(direction.y, direction.z, direction.x) : axis == 1U ? vec3(direction.z, direction.x, direction.y) : direction;
    vec2 place = (vec2(turned) / abs(turned.z) + 1.0F) * (0.5F * float(skyTableSide));
    uint face = 2U * axis + (turned.z < 0.0F ? 1U : 0U);
    return uvec2(clamp(place, 0.0F, float(skyTableSide - 1U))) + uvec2(0U, face * skyTableSide);
}

struct SkyInterval {
    uint index;
    float fraction;  // how far into it
};

inline SkyInterval findSkyInterval(SkyTable table, uint start, uint count, float u) {
    uint low = 0U;
    for (uint high = count; high - low > 1U;) {
        uint middle = (low + high) / 2U;
        if (skyTableEntry(table, start + middle) <= u) low = middle; else high = middle;
    }
    float begin = skyTableEntry(table, start + low);
    SkyInterval found = {low, (u - begin) / (skyTableEntry(table, start + low + 1U) - begin)};
    return found;
}

inline vec3 sampleSky(SkyTable table, vec2 u) {
    SkyInterval row = findSkyInterval(table, 0U, skyTableRows, u.x);
    SkyInterval column = findSkyInterval(table, startOfSkyRow(row.index), skyTableSide, u.y);
    vec2 place = vec2(float(column.index) + column.fraction, float(row.index % skyTableSide) + row.fraction);
    return normalize(pointOnSkyCube(row.index / skyTableSide, place));
}

// Per steradian, at this unit vector.
inline float skyDensity(SkyTable table, vec3 direction) {
    uvec2 texel = skyTexelOf(direction);
    uint inRow = startOfSkyRow(texel.y) + texel.x;
    float chance = (skyTableEntry(table, texel.y + 1U) - skyTableEntry(table, texel.y)) *
                   (skyTableEntry(table, inRow + 1U) - skyTableEntry(table, inRow));
    float cosine = max(abs(direction.x), max(abs(direction.y), abs(direction.z)));  // to the face's normal
    return chance * float(skyTableSide * skyTableSide) / (4.0F * cosine * cosine * cosine);
}

#endif
