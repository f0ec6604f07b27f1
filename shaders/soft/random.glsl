// The soft reference's random numbers. Each decision along a pixel's path has a sequence of its own.
#ifndef SOFT_RANDOM_GLSL
#define SOFT_RANDOM_GLSL

#include "sampling/sobol.glsl"

// The decisions at a surface.
const uint choosesFacet = 0U;
const uint choosesCoverage = 1U;
const uint choosesSkyToReflect = 2U;
const uint choosesSkyToGather = 3U;
const uint choosesCosine = 4U;
const uint choosesLight = 5U;
const uint choosesPointOnLight = 6U;  // plus the light's index

uint surfaceSeed;

// `depth` counts the surfaces before this one.
void seedSurface(uvec2 pixel, uint depth) {
    surfaceSeed = reseed(reseed(reseed(frame.softSequence, pixel.x), pixel.y), depth);
}

vec2 randomPoint(uint decision, uint attempt) {
    return sobolPoint(frame.softIndex, reseed(reseed(surfaceSeed, decision), attempt));
}

vec2 randomPoint(uint decision) {
    return randomPoint(decision, 0U);
}

bool isSoft(uint effect) {
    return (frame.softEffects & effect) != 0U;
}

#endif
