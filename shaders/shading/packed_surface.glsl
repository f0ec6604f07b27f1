// A surface in the 96 bits that a classic G-buffer has beside depth.
//
//   word 0: base colour 3x8 (square roots), occlusion 8
//   word 1: shading normal 2x11, half of the bulge 2, roughness 8
//   word 2: geometric normal 2x7, metallic 5, dielectric F0 7 (square root), dielectric F90 4, the other half 2
//
// Glass, BLEND, emission and a mirror's curvature do not fit. Such a pixel holds its triangle, as a visibility buffer
// would, and word 2 is 0.
#ifndef PACKED_SURFACE_GLSL
#define PACKED_SURFACE_GLSL

#include "shading/material.glsl"

bool fitsPacked(Surface surface) {
    bool greyF0 = surface.dielectricF0 == surface.dielectricF0.rrr;
    bool mirror = has(featureMirrors) && surface.roughness <= frame.mirrorRoughness;
    return greyF0 && !mirror && surface.transmission == 0.0 && surface.coverage == 1.0 && surface.emission == vec3(0.0);
}

bool holdsSurface(uint lastWord) {
    return lastWord != 0U;
}

uint packUnit(float value, int first, int bits) {
    return uint(round(clamp(value, 0.0, 1.0) * float((1 << bits) - 1))) << first;
}

float unpackUnit(uint word, int first, int bits) {
    return float(bitfieldExtract(word, first, bits)) / float((1 << bits) - 1);
}

// Octahedral, in the low bits. The axes are exact, and no direction gives 0.
uint packDirection(vec3 direction, int bits) {
    float middle = float(1 << (bits - 1));
    uvec2 code = uvec2(round(foldOctahedral(direction) * (middle - 1.0) + middle));
    return code.x | code.y << bits;
}

vec3 unpackDirection(uint word, int bits) {
    float middle = float(1 << (bits - 1));
    vec2 code = vec2(bitfieldExtract(word, 0, bits), bitfieldExtract(word, bits, bits));
    return unfoldOctahedral((code - middle) / (middle - 1.0));
}

// A bulge's height is a power of two times the pixel's footprint, rounded up. Code 0 is none.
const float flattestBulge = -6.0;

uint packBulge(Bulge bulge, float footprint) {
    return bulge.height > 0.0 ? uint(clamp(ceil(log2(bulge.height / footprint)) - flattestBulge, 0.0, 15.0)) : 0U;
}

Bulge unpackBulge(uint code, float footprint, float cosine) {
    return code == 0U ? noBulge : Bulge(footprint * exp2(float(code) + flattestBulge), 1.0 - cosine * cosine);
}

uvec3 packSurface(Surface surface, float footprint) {
    uint bulge = packBulge(surface.bulge, footprint);
    // Rounding must not make a mirror of it.
    float roughness = has(featureMirrors) ? max(surface.roughness, frame.mirrorRoughness + 0.6 / 255.0) : surface.roughness;
    return uvec3(packUnorm4x8(vec4(sqrt(surface.baseColor), surface.occlusion)),
                 packDirection(surface.normal, 11) | (bulge & 3U) << 22 | packUnit(roughness, 24, 8),
                 packDirection(surface.geometricNormal, 7) | packUnit(surface.metallic, 14, 5) |
                     packUnit(sqrt(surface.dielectricF0.r), 19, 7) | packUnit(surface.dielectricF90, 26, 4) | bulge >> 2 << 30);
}

Surface unpackSurface(uvec3 words, vec3 position, vec3 toViewer, float footprint) {
    vec4 first = unpackUnorm4x8(words.x);
    float rootF0 = unpackUnit(words.z, 19, 7);
    Surface surface;
    surface.position = position;
    // The rasterizer moves corners by up to a sixteenth of a pixel, and the depth with them.
    surface.offset = footprint / 16.0 + 2e-6 * (length(position) + length(frame.eye));
    surface.geometricNormal = unpackDirection(words.z, 7);
    surface.normal = unpackDirection(words.y, 11);
    uint bulge = bitfieldExtract(words.y, 22, 2) | words.z >> 30 << 2;
    surface.bulge = unpackBulge(bulge, footprint, dot(surface.normal, surface.geometricNormal));
    surface.toViewer = toViewer;
    surface.backFace = surface.volume = false;
    surface.baseColor = first.rgb * first.rgb;
    surface.coverage = surface.ior = 1.0;
    surface.metallic = unpackUnit(words.z, 14, 5);
    surface.roughness = unpackUnit(words.y, 24, 8);
    surface.dielectricF0 = vec3(rootF0 * rootF0);
    surface.dielectricF90 = unpackUnit(words.z, 26, 4);
    surface.transmission = 0.0;
    surface.occlusion = first.a;
    surface.emission = vec3(0.0);
    surface.material = 0U;
    return surface;
}

// How far from its start on the near plane a camera ray reaches this depth.
float distanceAtDepth(vec3 direction, float depth) {
    if (frame.orthographic != 0U) return (depth - 1.0) / (frame.clipFromWorld * vec4(direction, 0.0)).z;
    return (frame.nearPlane / depth - frame.nearPlane) / dot(direction, frame.forward);
}

#endif
