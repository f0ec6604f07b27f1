// The images in which split shading meets the passes after it, and how each is packed.
#ifndef SIGNAL_IMAGES_GLSL
#define SIGNAL_IMAGES_GLSL

#include "shading/packed_surface.glsl"

layout(binding = bindingTerms, rgba32ui) uniform restrict uimage2D termImage;
layout(binding = bindingViewDepth, r32f) uniform restrict image2D viewDepthImage;
layout(binding = bindingNormals, r32ui) uniform restrict uimage2D normalImage;
// Where the point was in the last frame: the step to there in pixels, and its view depth then over the one now, less 1.
// The denoiser adds the age of its history.
layout(binding = bindingMotion, rgba16f) uniform restrict image2D motionImage;
// The direction to march in, and what a probe shows there.
layout(binding = bindingScreenRays, rg32ui) uniform restrict uimage2D screenRayImage;

// A layer for each effect that is split. Alpha tells how far away its cause is, and is 0 where there is none:
//   shadows      the share of the lights' radiance that arrives; the penumbra's radius, in pixels
//   reflections  radiance, times the exposure; the ray's length, as a share of the whole way from the eye
//   occlusion    the share of the sky that is open; the blocker's distance, in pixels
layout(binding = bindingSignals, rgba16f) uniform restrict image2DArray signalImage;

ivec3 inLayerOf(uint effect, ivec2 pixel) {
    return ivec3(pixel, bitCount(splitSignals & (1U << effect) - 1U));
}

// The shadow signal of a pixel that no light reaches. It says nothing of its neighbours' shadows.
const vec4 unknownSignal = vec4(1.0, 1.0, 1.0, -1.0);

bool isKnown(vec4 signal) {
    return signal.a >= 0.0;
}

vec4 signalAt(uint effect, ivec2 pixel) {
    return imageLoad(signalImage, inLayerOf(effect, pixel));
}

bool isOnScreen(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), frame.size));
}

// Three mantissas of nine bits, and one exponent for them all.
uint packRadiance(vec3 radiance) {
    radiance = clamp(radiance, 0.0, 65000.0);
    float exponent = ceil(log2(max(max(radiance.r, max(radiance.g, radiance.b)) * (512.0 / 511.0), exp2(-15.0))));
    uvec3 mantissas = min(uvec3(radiance * exp2(9.0 - exponent) + 0.5), 511U);
    return mantissas.r | mantissas.g << 9 | mantissas.b << 18 | uint(exponent + 15.0) << 27;
}

vec3 unpackRadiance(uint word) {
    return vec3(uvec3(word, word >> 9, word >> 18) & 511U) * exp2(float(word >> 27) - 24.0);
}

// A pixel is base + direct * shadows + ambient * occlusion + specular * reflections. Colour and texture stay in these
// terms, so a filter on the signals blurs none of them. Radiance is times the exposure.
struct Terms {
    vec3 base;
    vec3 direct;
    vec3 ambient;
    vec3 specular;
    float reflectiveShare;
};

void storeTerms(ivec2 pixel, Terms terms) {
    vec3 roots = sqrt(terms.specular);
    uint last = packUnit(roots.r, 0, 10) | packUnit(roots.g, 10, 10) | packUnit(roots.b, 20, 10) | packUnit(terms.reflectiveShare, 30, 2);
    imageStore(termImage, pixel, uvec4(packRadiance(terms.base), packRadiance(terms.direct), packRadiance(terms.ambient), last));
}

Terms termsAt(ivec2 pixel) {
    uvec4 words = imageLoad(termImage, pixel);
    vec3 roots = vec3(unpackUnit(words.w, 0, 10), unpackUnit(words.w, 10, 10), unpackUnit(words.w, 20, 10));
    return Terms(unpackRadiance(words.x), unpackRadiance(words.y), unpackRadiance(words.z), roots * roots, unpackUnit(words.w, 30, 2));
}

// The pixel's radiance, times the exposure, with this in its mirror.
vec3 composed(ivec2 pixel, Terms terms, vec3 reflection) {
    vec3 radiance = terms.base + terms.specular * reflection;
    if (splits(effectShadows)) radiance += terms.direct * signalAt(effectShadows, pixel).rgb;
    if (splits(effectOcclusion)) radiance += terms.ambient * max(signalAt(effectOcclusion, pixel).rgb, 0.0);
    return radiance;
}

#endif
