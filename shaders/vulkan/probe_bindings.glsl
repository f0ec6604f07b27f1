// Gives the files under reflections/ the names that they read their pictures by.
#include "probe_layout.h"

layout(binding = bindingProbeSet) uniform ProbeBlock {
    ProbeSet probeSet;
};

layout(binding = bindingProbeMaps) uniform samplerCube probeMaps[];
layout(binding = bindingGlossyProbe) uniform sampler2DArray glossyMaps;

layout(binding = bindingMirrorSet) uniform MirrorBlock {
    MirrorSet mirrorSet;
};

layout(binding = bindingMirrorImages) uniform sampler2D mirrorImages[];

vec4 probeTexel(uint probe, vec3 direction) {
    return textureLod(probeMaps[nonuniformEXT(probe)], direction, 0.0);
}
