// Gives reflections/probes.glsl the names that it reads the cube maps by.
#include "probe_layout.h"

layout(binding = bindingProbeSet) uniform ProbeBlock {
    ProbeSet probeSet;
};

layout(binding = bindingProbeMaps) uniform samplerCube probeMaps[];

vec4 probeTexel(uint probe, vec3 direction) {
    return textureLod(probeMaps[nonuniformEXT(probe)], direction, 0.0);
}
