// What the denoiser's kernels share. It reads signals, guides and motion vectors, and knows nothing of how they came about.
#include "signals/sparse.glsl"

// Once gathered, a signal's alpha is the width of the blur that it still needs: a Gaussian's sigma, in footprints.
layout(binding = bindingNewSignals, rgba16f) uniform restrict writeonly image2DArray newSignalImage;
layout(binding = bindingPastSignals, rgba16f) uniform restrict image2DArray pastSignalImage;
// The last frame's view depth, and its normals with the history's age in place of the shading normal.
layout(binding = bindingPastSurfaces, rg32ui) uniform restrict uimage2D pastSurfaceImage;

const float oldestAge = 32.0;  // in frames

bool filters(uint effect) {
    return (filteredSignals >> effect & 1U) != 0U;
}

#define FOR_EACH_SPLIT(effect) [[unroll]] for (uint effect = 0U; effect < effectCount; ++effect) if (splits(effect))

// How many footprints of the surface a step to the right and a step down cover. Shadows and occlusion lie on the
// surface, so their blur must be narrower on screen where that is seen at a slant. A reflection's must not.
vec2 foreshortening(uint effect, Guide own) {
    if (effect == effectReflections) return vec2(1.0);
    vec3 sight = frame.orthographic != 0U ? frame.forward : normalize(own.fromEye);
    vec2 slopes = vec2(dot(own.geometricNormal, frame.right), dot(own.geometricNormal, frame.down)) /
                  (length(frame.right) * max(abs(dot(own.geometricNormal, sight)), 0.15));
    return sqrt(1.0 + slopes * slopes);
}

uint withAge(uint normals, float age) {
    return normals == 0U ? 0U : bitfieldInsert(normals, packUnit(age / oldestAge, 0, 12), 14, 12);
}

float ageIn(uint pastNormals) {
    return oldestAge * unpackUnit(pastNormals, 14, 12);
}
