// What the CPU and the shaders both read of cube maps and forward draws, under the same rules as layout.h.
#ifndef RAYGAUGE_PROBE_LAYOUT_H
#define RAYGAUGE_PROBE_LAYOUT_H

#include "layout.h"

// NOLINTBEGIN(*-avoid-c-arrays, *-member-init): this is GLSL too
#ifdef __cplusplus
namespace raygauge::shader {
#endif

const uint probeCapacity = 64U;
const uint probeFaces = 6U;

// A forward draw's first instance holds, from the lowest bit: the instance, the cube face that it is drawn into, and the
// probe that its mirrors show. So an indirect draw needs no data beside its arguments.
const uint drawFaceShift = 22U;
const uint drawProbeShift = 25U;

// A probe's texels hold radiance times ProbeSet::exposure, and in alpha the nearness: `radius` over the depth along the
// face's axis, which is 0 for the sky.
struct Probe {
    vec3 center;
    float radius;
    float thickness;  // of the solid glass that uses it
    float roundness;  // of the same: 0 for a slab, 1 for a ball
    uint staleFaces;  // a bit for each that is being redrawn
    uint unused;
};

struct ProbeSet {
    mat4 clipFromProbe[probeFaces];
    uvec2 table;     // the address of Reflectors::table, for the techniques that trace
    float exposure;  // brings radiance within reach of half floats
    uint ready;      // 0 while there are no maps to read, and mirrors show the sky
    uvec2 unused;
    uint glossyProbe;  // the one that follows the camera, if rough surfaces reflect the scene
    float texelSize;  // a metre ahead
    Probe probes[probeCapacity];
};

// That probe, blurred: layer n is an octahedral map of it for a roughness of (n + 1) / glossyLayers.
const uint glossyLayers = 6U;
const uint glossySide = 64U;

const uint mirrorCapacity = 4U;

// A flat mirror, and the picture of the scene that it shows.
struct PlanarMirror {
    mat4 clipFromWorld;
    vec4 plane;  // faces the camera
    vec4 drawn;  // the part of the picture that holds anything, as its least and its greatest coordinates
};

struct MirrorSet {
    PlanarMirror mirrors[mirrorCapacity];
    uvec3 unused;
    uint count;
};

#ifdef __cplusplus
}  // namespace raygauge::shader
#endif
// NOLINTEND(*-avoid-c-arrays, *-member-init)

#endif
