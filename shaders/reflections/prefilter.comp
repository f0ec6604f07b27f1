#version 460
// Blurs a probe into one layer of its glossy map. Each layer starts from the one before, so that few taps are enough.
#include "vulkan/bindings.glsl"
#include "vulkan/probe_bindings.glsl"
#include "reflections/glossy_map.glsl"
#include "sampling/ggx.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

layout(binding = bindingGlossyLayers, rgba16f) uniform image2DArray layers;

layout(push_constant) uniform Arguments {
    uint layer;
};

float alphaBelow(uint layer) {
    float roughness = float(layer) / float(glossyLayers);
    return roughness * roughness;
}

void main() {
    const uint taps = 96U;
    mat3 basis = basisAround(glossyDirectionAt(vec2(gl_GlobalInvocationID.xy)));
    float alpha = sqrt(alphaBelow(layer + 1U) * alphaBelow(layer + 1U) - alphaBelow(layer) * alphaBelow(layer));
    const vec3 view = vec3(0.0, 0.0, 1.0);
    vec4 sum = vec4(0.0);
    for (uint tap = 0U; tap < taps; ++tap) {
        vec2 u = vec2((float(tap) + 0.5) / float(taps), fract(0.618034 * float(tap)));
        vec3 light = reflect(-view, sampleVisibleNormal(view, alpha, u));
        vec3 radiance = layer == 0U ? probeTexel(probeSet.glossyProbe, basis * light).rgb
                                    : imageLoad(layers, ivec3(glossyPlaceOf(basis * light) + 0.5, layer - 1U)).rgb;
        sum += unshadowedShare(view, light, alpha) * vec4(radiance, 1.0);
    }
    imageStore(layers, ivec3(gl_GlobalInvocationID.xy, layer), sum / sum.a);
}
