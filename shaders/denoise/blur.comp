#version 460
// One round of an a-trous filter (Dammertz et al., 2010): 3x3 taps, twice as far apart as in the round before. Each
// signal takes only as much of the round as its blur still lacks.
#include "vulkan/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

#include "denoise/images.glsl"

layout(push_constant) uniform Round {
    int spacing;
};

// A side tap's weight along each axis, beside the middle one's of 1. Taps of [w, 1 - 2w, w] add a variance of 2 w spacing^2.
vec2 sideWeights(vec2 sigma) {
    float squared = float(spacing * spacing);
    float earlierVariance = (squared - 1.0) / 6.0;
    vec2 w = clamp((sigma * sigma - earlierVariance) / (2.0 * squared), 0.0, 0.25);
    return w / (1.0 - 2.0 * w);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!isOnScreen(pixel)) return;
    mat3x4 sums;  // a column for each effect
    vec3 sigmas = vec3(0.0);
    FOR_EACH_SPLIT(effect) {
        vec4 value = signalAt(effect, pixel);
        sums[effect] = vec4(value.rgb, 1.0);
        sigmas[effect] = value.a;
    }
    if (sideWeights(vec2(max(max(sigmas.x, 0.0), max(sigmas.y, sigmas.z)))).x > 0.0) {
        Guide own = guideAt(pixel);
        mat3x2 sides = mat3x2(0.0);
        FOR_EACH_SPLIT(effect) sides[effect] = sideWeights(sigmas[effect] / foreshortening(effect, own));
        mat2x3 alongAxes = transpose(sides);
        [[unroll]] for (int tap = 0; tap < 9; ++tap) {
            ivec2 offset = ivec2(tap % 3, tap / 3) - 1, other = pixel + spacing * offset;
            if (other == pixel) continue;
            vec3 weights = likeness(own, guideAt(other));
            if (offset.x != 0) weights *= alongAxes[0];
            if (offset.y != 0) weights *= alongAxes[1];
            FOR_EACH_SPLIT(effect) {
                vec4 value = weights[effect] > 0.0 ? signalAt(effect, other) : unknownSignal;
                if (isKnown(value)) sums[effect] += weights[effect] * vec4(value.rgb, 1.0);
            }
        }
    }
    FOR_EACH_SPLIT(effect) imageStore(newSignalImage, inLayerOf(effect, pixel), vec4(sums[effect].rgb / sums[effect].a, sigmas[effect]));
}
