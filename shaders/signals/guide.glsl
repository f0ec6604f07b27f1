// What filters know of a pixel's surface, to tell which of its neighbours lie on the same one.
#ifndef GUIDE_GLSL
#define GUIDE_GLSL

#include "signals/images.glsl"

const float skyDepth = 1e30;

struct Guide {
    bool hasSignals;  // the sky has none, nor has what is seen through glass or BLEND
    float depth;
    vec3 fromEye;
    vec3 geometricNormal;
    vec3 normal;
    float roughness;
    bool reflects;
};

float viewDepthOf(vec3 position) {
    return dot(position - frame.eye, frame.forward);
}

// A pixel's width, in metres.
float footprintAt(float depth) {
    return length(frame.right) * (frame.orthographic != 0U ? 1.0 : depth);
}

// Pixel centres are whole numbers.
vec3 fromEyeAt(vec2 pixel, float depth) {
    vec2 offset = frame.firstPixel + pixel;
    return depth * frame.forward + (offset.x * frame.right + offset.y * frame.down) * (frame.orthographic != 0U ? 1.0 : depth);
}

vec2 pixelOf(vec4 clip) {
    return (0.5 * clip.xy / clip.w + 0.5) * vec2(frame.size) - 0.5;
}

float depthAt(ivec2 pixel) {
    return imageLoad(viewDepthImage, pixel).x;
}

// It is never 0, which stands for a pixel without signals.
uint packNormals(Surface surface, bool reflects) {
    return packDirection(surface.geometricNormal, 7) | packDirection(surface.normal, 6) << 14 | packUnit(surface.roughness, 26, 5) | uint(reflects) << 31;
}

Guide guideOf(ivec2 pixel, float depth, uint normals) {
    return Guide(normals != 0U, depth, fromEyeAt(vec2(pixel), depth), unpackDirection(normals, 7), unpackDirection(normals >> 14, 6),
                 unpackUnit(normals, 26, 5), normals >> 31 != 0U);
}

Guide guideAt(ivec2 pixel) {
    bool onScreen = isOnScreen(pixel);
    return guideOf(pixel, onScreen ? depthAt(pixel) : skyDepth, onScreen ? imageLoad(normalImage, pixel).x : 0U);
}

// From 0 to 1 for each effect: how well the other pixel's signal can stand for this one's.
vec3 likeness(Guide own, Guide other) {
    if (!other.hasSignals) return vec3(0.0);
    vec3 apart = other.fromEye - own.fromEye;
    float offPlane = max(abs(dot(apart, own.geometricNormal)), abs(dot(apart, other.geometricNormal)));
    float surface = max(1.0 - offPlane / (footprintAt(own.depth) + 0.08 * length(apart)), 0.0) *
                    clamp((dot(own.geometricNormal, other.geometricNormal) - 0.7) / 0.25, 0.0, 1.0);
    if (!splits(effectReflections)) return vec3(surface);

    float alpha = own.roughness * own.roughness;
    float lobe = max(1.0 - (1.0 - dot(own.normal, other.normal)) / (alpha * alpha + 0.01), 0.0) *
                 max(1.0 - abs(own.roughness - other.roughness) / (0.1 + 0.3 * own.roughness), 0.0);
    return surface * vec3(1.0, own.reflects == other.reflects ? lobe : 0.0, 1.0);
}

#endif
