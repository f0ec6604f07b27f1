// What the three stages that shade a whole screen share. Specialization constants make the technique's choices, and the
// driver drops the code of the others.
#include "vulkan/probe_bindings.glsl"
#include "trace/tracer.glsl"
#include "trace/path.glsl"
