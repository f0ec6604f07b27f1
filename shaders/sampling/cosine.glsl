// Directions about +Z in proportion to their cosine, as a Lambert surface gathers light.
#ifndef SAMPLING_COSINE_GLSL
#define SAMPLING_COSINE_GLSL

#include "basis.glsl"

inline vec3 sampleCosine(vec2 u) {
    return sampleCap(1.0F, vec2(1.0F - sqrt(1.0F - u.x), u.y));
}

inline float cosineDensity(float cosine) {
    return max(cosine, 0.0F) / halfTurn;
}

#endif
