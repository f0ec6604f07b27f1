#ifndef COUNTERS_GLSL
#define COUNTERS_GLSL

layout(buffer_reference, std430, buffer_reference_align = 8) restrict buffer RayCounters {
    uvec2 at[];  // low and high word
};

void countRay(uint kind) {
    if (frame.countRays == 0U) return;
    RayCounters counters = RayCounters(addresses.rayCounters);
    if (atomicAdd(counters.at[kind].x, 1U) == ~0U) atomicAdd(counters.at[kind].y, 1U);
}

#endif
