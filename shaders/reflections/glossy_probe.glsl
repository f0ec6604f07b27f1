// Reads the probe that follows the camera, blurred for a roughness.
#include "reflections/glossy_map.glsl"

vec3 glossyTexel(vec3 direction, float roughness) {
    vec2 uv = (glossyPlaceOf(direction) + 0.5) / float(glossySide);
    float place = roughness * float(glossyLayers);
    float layer = min(floor(place), float(glossyLayers - 1U));
    vec3 sharper = layer == 0.0 ? probeTexel(probeSet.glossyProbe, direction).rgb : textureLod(glossyMaps, vec3(uv, layer - 1.0), 0.0).rgb;
    return mix(sharper, textureLod(glossyMaps, vec3(uv, layer), 0.0).rgb, place - layer);
}
