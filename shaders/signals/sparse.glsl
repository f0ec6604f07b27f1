// Rays for only some of the pixels. Those run first, in a dispatch for each place in a 2x2 block. The others then take
// their signals from the traced pixels around them, and trace for themselves where none lies on their surface. So
// nothing leaks across an edge, and a pole that falls between the traced pixels keeps its own shadows.
#ifndef SPARSE_GLSL
#define SPARSE_GLSL

#include "sampling/blue_noise.glsl"
#include "signals/guide.glsl"

bool isTraced(ivec2 pixel) {
    return !has(featureSparseRays) || (frame.tracedPixels >> (pixel.x & 1 | (pixel.y & 1) << 1) & 1U) != 0U;
}

// The pixel of an invocation, in a dispatch that starts at `corner`. The noise stays blue over the traced pixels alone.
uvec2 beginSparsePixel(uvec2 corner, uvec2 invocation) {
    uvec2 pixel = corner + (has(featureSparseRays) ? 2U : 1U) * invocation;
    noisePixel = has(featureSparseRays) ? pixel >> uvec2(1U, bitCount(frame.tracedPixels) == 1 ? 1U : 0U) : pixel;
    return pixel;
}

// Stores the signals of those of these effects that the pixel need not trace, and returns their bits.
uint fillIn(ivec2 pixel, Guide own, uint effects) {
    const float leastLikeness = 0.2;
    if (isTraced(pixel)) return 0U;
    mat3x4 sums = mat3x4(0.0);  // a column for each effect
    vec3 weights = vec3(0.0);
    for (int tap = 0; tap < 9; ++tap) {
        ivec2 other = pixel + ivec2(tap % 3, tap / 3) - 1;
        if (!isTraced(other)) continue;
        vec3 weight = likeness(own, guideAt(other));
        [[unroll]] for (uint effect = 0U; effect < effectCount; ++effect) {
            if ((effects >> effect & 1U) == 0U || weight[effect] == 0.0) continue;
            vec4 value = signalAt(effect, other);
            if (isKnown(value)) sums[effect] += weight[effect] * value, weights[effect] += weight[effect];
        }
    }
    uint filled = 0U;
    [[unroll]] for (uint effect = 0U; effect < effectCount; ++effect) {
        if (weights[effect] < leastLikeness) continue;
        imageStore(signalImage, inLayerOf(effect, pixel), sums[effect] / weights[effect]);
        filled |= 1U << effect;
    }
    return filled;
}

#endif
