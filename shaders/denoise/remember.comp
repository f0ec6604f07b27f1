#version 460
// Keeps the gathered signals for the next frame. They are not yet blurred, or the blur would add up from frame to frame.
#include "vulkan/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

#include "denoise/images.glsl"

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!isOnScreen(pixel)) return;
    uint normals = withAge(imageLoad(normalImage, pixel).x, imageLoad(motionImage, pixel).a);
    imageStore(pastSurfaceImage, pixel, uvec4(floatBitsToUint(depthAt(pixel)), normals, 0U, 0U));
    FOR_EACH_SPLIT(effect) imageStore(pastSignalImage, inLayerOf(effect, pixel), signalAt(effect, pixel));
}
