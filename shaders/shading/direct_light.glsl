// Sums the lights at a point, testing one shadow at a time.
#ifndef DIRECT_LIGHT_GLSL
#define DIRECT_LIGHT_GLSL

#include "shading/lanes.glsl"
#include "shading/light_sum.glsl"

// The technique supplies this.
vec3 lightVisibility(uint light, Receiver receiver);

// All lanes of a subgroup call this together, `lit` or not, and take each light in step: their rays then run side by side.
vec3 directLight(Receiver receiver, bool lit) {
    LightSum sum = beginLights(receiver, lit);
    for (uint light = lowestOfLanes(sum.next); light != noLight; light = lowestOfLanes(sum.next)) {
        if (sum.next != light) continue;
        addLight(sum, light, lightVisibility(light, receiver), receiver);
        advanceLight(sum, receiver);
    }
    return totalLight(sum);
}

#endif
