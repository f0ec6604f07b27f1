#version 460
// Traces the camera's rays through our own BVH, into a visibility buffer. Apart from shading it needs few registers, and
// so hides its waits for memory.
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require

#include "vulkan/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

#include "trace/camera_beam.glsl"
#include "trace/camera_ray.glsl"
#include "vulkan/band.glsl"
#include "vulkan/tile_order.glsl"

layout(binding = bindingSurface) uniform restrict writeonly uimage2D visibility;

void main() {
    uvec2 pixel = bandCorner + shadedPixel();
    bool cutOuts = has(featurePrimaryCutOuts);
    Ray ray = cameraRay(pixel);
    Hit hit = miss;
    uint walk = traceCameraBeam(ray, pixel, cutOuts, hit);
    hit = closerHit(ray, hit, walk, false, cutOuts);
    if (all(lessThan(pixel, frame.size))) imageStore(visibility, ivec2(pixel), uvec4(hit.triangle, hit.instance, 0U, 0U));
}
