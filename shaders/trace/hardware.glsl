// What the pipeline and query backends share.
#ifndef HARDWARE_GLSL
#define HARDWARE_GLSL

#include "trace/ray.glsl"

layout(binding = bindingAccelerationStructure) uniform accelerationStructureEXT scene;

// Each of our instances is two there: all its triangles, and the backs of its double-sided ones.
Hit hardwareHit(int customIndex, int geometry, int primitive, vec2 barycentrics) {
    uint instance = uint(customIndex) >> 1;
    uint mesh = isPlaced(instance) ? instances[instance].mesh : 0U;
    uint firstTriangle = meshTable[(2U * mesh + (uint(customIndex) & 1U)) * triangleClassCount + uint(geometry)];
    return Hit(firstTriangle + uint(primitive), instance, barycentrics);
}

uint closestHitFlags(bool backFaces, bool cutOuts) {
    return (backFaces ? 0U : gl_RayFlagsCullBackFacingTrianglesEXT) | (cutOuts ? 0U : gl_RayFlagsOpaqueEXT);
}

uint shadowMask(uint walk) {
    return walk == walkInstances ? maskPlacedCaster : maskMergedCaster | maskPlacedCaster;
}

uint shadowFlags() {
    return gl_RayFlagsTerminateOnFirstHitEXT | (shadowsAskMaterials() ? 0U : gl_RayFlagsOpaqueEXT);
}

#endif
