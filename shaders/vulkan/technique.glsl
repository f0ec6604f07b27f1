// Assembles one ray-traced technique from its parts. The build defines one BACKEND_, and FIRST_HIT_RASTER,
// PACKED_GBUFFER, SHADOW_MAPS and PROBES where they apply.
#ifdef FIRST_HIT_RASTER
#include "vulkan/gbuffer.glsl"
#endif

#if defined(BACKEND_PIPELINE)
#include "trace/pipeline.glsl"
#elif defined(BACKEND_QUERY)
#include "trace/query.glsl"
#else
#include "trace/bvh.glsl"
#endif

#if defined(SHADOW_MAPS)
#include "shading/shadow_maps.glsl"
#include "shading/direct_light.glsl"
#elif defined(BACKEND_COMPUTE) && defined(COOPERATIVE_LANES)
#include "trace/beam_light.glsl"
#else
#include "trace/single_shadows.glsl"
#include "shading/direct_light.glsl"
#endif

#ifdef PROBES
#include "vulkan/probe_bindings.glsl"
#include "trace/hit_probe.glsl"
#endif

#include "trace/path.glsl"
