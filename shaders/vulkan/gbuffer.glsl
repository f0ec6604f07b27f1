// Reads what the raster pass left at a pixel: from tile memory within a render pass, else from textures.
#ifdef IN_RENDER_PASS
#define PLANE(index) layout(input_attachment_index = index, binding = bindingGBuffer + index) uniform
#define WordPlane usubpassInput
#define DepthPlane subpassInput
#define readPlane(plane, pixel) subpassLoad(plane)
#else
#define PLANE(index) layout(binding = bindingGBuffer + index) uniform
#define WordPlane usampler2D
#define DepthPlane sampler2D
#define readPlane(plane, pixel) texelFetch(plane, ivec2(pixel), 0)
#endif

PLANE(0) WordPlane firstWords;

// The triangle and its instance, or the start of a packed surface.
uvec2 gbufferWords(uvec2 pixel) {
    return readPlane(firstWords, pixel).xy;
}

#ifdef PACKED_GBUFFER
PLANE(1) WordPlane lastWords;
PLANE(2) DepthPlane depths;

uint gbufferLastWord(uvec2 pixel) {
    return readPlane(lastWords, pixel).x;
}

float gbufferDepth(uvec2 pixel) {
    return readPlane(depths, pixel).x;
}
#endif
