// The interface that each backend implements, and what they all need of a hit.
#ifndef RAY_GLSL
#define RAY_GLSL

#include "shading/alpha.glsl"

const float farAway = 1e30;

struct Ray {
    vec3 origin;
    vec3 direction;
    float reach;
};

const uint noTriangle = ~0U;

struct Hit {
    uint triangle;  // or noTriangle
    uint instance;
    vec2 barycentrics;  // the weights of the second and third corner
};

const Hit miss = Hit(noTriangle, 0U, vec2(0.0));

// Back faces of single-sided materials count only when `backFaces` is set, and MASK only when `cutOuts` is.
Hit closestHit(Ray ray, bool backFaces, bool cutOuts);

// What a ray has yet to be tested against, after a beam or a light buffer has done its part.
const uint walkNothing = 0U;
const uint walkListedInstances = 1U;  // those that a beam has found, in our own BVH
const uint walkInstances = 2U;
const uint walkEverything = 3U;

// The share of light that gets along the ray. Both faces of every triangle block it.
vec3 transmittance(Ray ray, uint walk);

// How far along the ray something blocked it, if that last returned 0. It need not be the nearest such thing.
float blockerDistance;

uvec3 cornersOf(uint triangle) {
    return uvec3(indices[3U * triangle], indices[3U * triangle + 1U], indices[3U * triangle + 2U]);
}

#define interpolate(a, b, c, barycentrics) ((a) + (barycentrics).x * ((b) - (a)) + (barycentrics).y * ((c) - (a)))

Texturing texturingAt(uvec3 corners, vec2 barycentrics) {
    Texturing a = vertexTexturing(corners.x), b = vertexTexturing(corners.y), c = vertexTexturing(corners.z);
    return Texturing(interpolate(a.uvs, b.uvs, c.uvs, barycentrics), interpolate(a.color, b.color, c.color, barycentrics));
}

bool hitIsCutOut(uint triangle, vec2 barycentrics) {
    uvec3 corners = cornersOf(triangle);
    return isCutOut(positions[corners.x].material, texturingAt(corners, barycentrics));
}

vec3 hitTransmittance(uint triangle, vec2 barycentrics) {
    uvec3 corners = cornersOf(triangle);
    return shadowTransmittance(positions[corners.x].material, texturingAt(corners, barycentrics));
}

bool shadowsAskMaterials() {
    return has(featureCutOuts | featureDimming);
}

#endif
