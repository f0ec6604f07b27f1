// What the forward shaders draw into, on either API. The build defines CUBE_FACES for a probe, and with it FACE_LAYERS
// where one pass draws all its faces.
#ifdef OPENGL
#include "opengl/bindings.glsl"

uniform uint targetProbe;
#else
#ifdef TRACER_QUERY
#extension GL_EXT_ray_query : require
#endif
#ifdef FACE_LAYERS
#extension GL_ARB_shader_viewport_layer_array : require
#endif
#include "vulkan/bindings.glsl"
#include "vulkan/probe_bindings.glsl"

layout(push_constant) uniform Target {
    uint targetProbe;
    uint blendedChannel;  // without dual-source blending
};

#define vertexIndex uint(gl_VertexIndex)
#define instanceIndex uint(gl_InstanceIndex)
#endif

#include "shading/film.glsl"

#ifdef CUBE_FACES
const bool drawsProbe = true;
#else
const bool drawsProbe = false;
#endif

vec3 targetEye() {
    return drawsProbe ? probeSet.probes[targetProbe].center : frame.eye;
}

float sampleWidth() {
    return drawsProbe ? 1.0 : frame.sampleWidth;
}

vec3 storedRadiance(vec3 radiance) {
    const float mostInHalfFloats = 30000.0;  // leaves room for blending
    return drawsProbe ? min(radiance * probeSet.exposure, mostInHalfFloats) : toFilm(radiance);
}
