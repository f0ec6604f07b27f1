// Reads what the deferred raster pass left at a pixel. Within that render pass it comes from tile memory, and the build
// sets TILE_INPUTS to the number of input attachments, since a shader may not declare one that the subpass lacks.
#ifdef TILE_INPUTS
#define PLANE(index, slot) layout(input_attachment_index = index, binding = slot) uniform
#define WordPlane usubpassInput
#define DepthPlane subpassInput
#define readPlane(plane, pixel) subpassLoad(plane)
#define PLANE_COUNT TILE_INPUTS
#else
#define PLANE(index, slot) layout(binding = slot) uniform
#define WordPlane usampler2D
#define DepthPlane sampler2D
#define readPlane(plane, pixel) texelFetch(plane, ivec2(pixel), 0)
#define PLANE_COUNT 3
#endif

// The triangle and its instance, or the start of a packed surface.
#if PLANE_COUNT >= 1
PLANE(0, bindingSurface) WordPlane surfacePlane;
#define gbufferWords(pixel) readPlane(surfacePlane, pixel).xy
#else
#define gbufferWords(pixel) uvec2(0U)
#endif

// The rest of a packed surface.
#if PLANE_COUNT == 3
PLANE(1, bindingSurfaceTail) WordPlane surfaceTailPlane;
PLANE(2, bindingDepth) DepthPlane depthPlane;
#define gbufferLastWord(pixel) readPlane(surfaceTailPlane, pixel).x
#define gbufferDepth(pixel) readPlane(depthPlane, pixel).x
#else
#define gbufferLastWord(pixel) 0U
#define gbufferDepth(pixel) 0.0
#endif
