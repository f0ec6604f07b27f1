#ifndef COUNTERS_GLSL
#define COUNTERS_GLSL

layout(buffer_reference, std430, buffer_reference_align = 8) restrict buffer RayCounters {
    uvec2 at[];  // low and high word
};

void countRays(uint kind, uint count) {
    if (frame.countRays == 0U) return;
    RayCounters counters = RayCounters(addresses.rayCounters);
    if (atomicAdd(counters.at[kind].x, count) > ~count) atomicAdd(counters.at[kind].y, 1U);
}

#endif
