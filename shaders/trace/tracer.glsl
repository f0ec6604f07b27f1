// The tracer that this shader is built for. Each needs an extension of its own, so this cannot be a constant.
#define TRACER

#if defined(TRACER_PIPELINE)
#include "trace/pipeline.glsl"
#elif defined(TRACER_QUERY)
#include "trace/query.glsl"
#else
#include "trace/bvh.glsl"
#endif
