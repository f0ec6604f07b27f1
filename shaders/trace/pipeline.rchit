#version 460
#extension GL_EXT_ray_tracing : require

#include "vulkan/bindings.glsl"
#include "trace/payload.glsl"

layout(location = 0) rayPayloadInEXT uvec4 payload;
hitAttributeEXT vec2 barycentrics;

void main() {
    payload = packHit(hardwareHit(gl_InstanceCustomIndexEXT, gl_GeometryIndexEXT, gl_PrimitiveID, barycentrics));
    if (filteredSignals != 0U && (gl_IncomingRayFlagsEXT & gl_RayFlagsTerminateOnFirstHitEXT) != 0U) payload.y = floatBitsToUint(gl_HitTEXT);
}
