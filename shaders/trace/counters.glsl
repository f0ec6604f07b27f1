#ifndef COUNTERS_GLSL
#define COUNTERS_GLSL

layout(buffer_reference, std430, buffer_reference_align = 8) restrict buffer RayCounters {
    uvec2 at[];  // low and high word
};

uint pixelTally = 0U;  // of what a debug view counts

void countBvhStep() {
    if (shows(debugBvhSteps)) ++pixelTally;
}

void countRays(uint kind, uint count) {
    if (shows(debugShadowRays) && kind == rayShadow) pixelTally += count;
    if (frame.countRays == 0U) return;
    RayCounters counters = RayCounters(addresses.rayCounters);
    if (atomicAdd(counters.at[kind].x, count) > ~count) atomicAdd(counters.at[kind].y, 1U);
}

#endif
