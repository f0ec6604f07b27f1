#ifndef SKY_GLSL
#define SKY_GLSL

#include "shading/brdf.glsl"

// `spread` is the angle that the pixel covers.
vec3 skyRadiance(vec3 direction, float spread) {
    float lod = log2(max(0.5 * spread * float(textureSize(skyBackground, 0).x), 1.0));
    return frame.skyScale * textureLod(skyBackground, direction, lod).rgb;
}

// What the surface returns of the sky, apart from its specular reflection.
vec3 diffuseSky(Surface surface, Lobes lobes) {
    return surface.occlusion * lobes.diffuse * (frame.skyScale * textureLod(skyIrradiance, surface.normal, 0.0).rgb);
}

vec3 diffuseSkyAndEmission(Surface surface, Lobes lobes) {
    return surface.emission + diffuseSky(surface, lobes);
}

vec3 reflectedSky(Surface surface, Lobes lobes) {
    float lod = surface.roughness * float(textureQueryLevels(skySpecular) - 1);
    vec3 radiance = frame.skyScale * textureLod(skySpecular, lobes.reflectedDirection, lod).rgb;
    return surface.occlusion * lobes.reflected * radiance;
}

#endif
