// Rays by VK_KHR_ray_tracing_pipeline, all from the ray generation shader.
#include "trace/payload.glsl"

layout(location = 0) rayPayloadEXT uvec4 payload;

Hit closestHit(Ray ray, bool backFaces, bool cutOuts) {
    payload = packHit(miss);  // on lavapipe, junk in a lane that missed spoils its neighbours' texture filtering
    traceRayEXT(scene, closestHitFlags(backFaces, cutOuts), maskSeen, 0, 0, 0, ray.origin, 0.0, ray.direction, ray.reach, 0);
    return unpackHit(payload);
}

vec3 transmittance(Ray ray, uint walk) {
    payload = uvec4(0U, floatBitsToUint(vec3(1.0)));
    uint flags = shadowFlags() | (filteredSignals != 0U ? 0U : gl_RayFlagsSkipClosestHitShaderEXT);
    traceRayEXT(scene, flags, shadowMask(walk), 0, 0, 0, ray.origin, 0.0, ray.direction, ray.reach, 0);
    if (filteredSignals != 0U) blockerDistance = uintBitsToFloat(payload.y);
    if (payload.x != noTriangle) return vec3(0.0);
    return has(featureDimming) ? uintBitsToFloat(payload.yzw) : vec3(1.0);
}
