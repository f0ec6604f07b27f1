// What the two stages that sample the soft reference share.
ARRAY_OF(float, 4);
ARRAY_OF(vec2, 8);

#include "vulkan/band.glsl"
#include "trace/tracer.glsl"
#include "soft/path.glsl"
