// A light buffer (Haines and Greenberg, 1986) lists, for each direction from a still light, the still triangles that
// lie that way. A light with a position has six square faces of cells about it, and a directional light one across its
// rays.
#ifndef RAYGAUGE_LIGHT_BUFFER_LAYOUT_H
#define RAYGAUGE_LIGHT_BUFFER_LAYOUT_H

#include "layout.h"

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): this is GLSL too
#ifdef __cplusplus
namespace raygauge::shader {
#endif

struct LightBuffer {
    vec3 center;  // the light's position, or for a directional one the middle of the geometry
    float reach;  // it serves points nearer to the centre than this, which is 0 for a light without a buffer
    uint side;    // of a face, in cells
    uint firstCell;
    float stepsPerMetre;  // of depth
    float firstDepth;
    // The rest is for a directional light. `right` and `down` give a place on the face, from -1 to 1.
    vec4 right;
    vec4 down;
    vec4 direction;
};

// Starts [c] and [c + 1] bound cell c's entries, which are sorted nearest first. An entry is a key and an index among
// the occluders. The key holds the least depth of the triangle in the cell, above a bit for each subcell that it
// touches.
const uint subcellSide = 4U;
const uint subcellCount = subcellSide * subcellSide;
const uint lastDepthStep = 0xFFFFU;
const uint keysPerRead = 8U;  // as many more follow the last cell's

const uint mostCellEntries = 256U;
const uint restOfCell = ~0U;  // in place of an occluder, it stands for all that did not fit

#ifdef __cplusplus
}  // namespace raygauge::shader
#endif
// NOLINTEND(*-avoid-c-arrays, *-member-init)

#endif
