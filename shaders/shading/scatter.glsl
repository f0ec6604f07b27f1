// What a surface shows of its surroundings, lights aside. Ray hits and rasterized fragments both start from this.
#ifndef SCATTER_GLSL
#define SCATTER_GLSL

#include "shading/sky.glsl"

struct Scattering {
    Lobes lobes;
    bool reflects;   // it mirrors the scene, and not just the sky
    bool transmits;  // it is glass
    bool refracts;   // and solid, so what lies behind is not seen straight through
    bool blurs;      // it reflects, and is rough enough to blur what it shows
};

// Unless `maySplit`, a surface that can be seen through reflects only the sky.
Scattering scatteringOf(Surface surface, bool maySplit) {
    Lobes lobes = lobesOf(surface);
    bool transmits = surface.coverage * maxChannel(lobes.transmitted) > 0.0;
    bool splits = transmits || surface.coverage < 1.0;
    bool reflects = (lobes.mirror || lobes.totalReflection) && surface.coverage > 0.0 && (maySplit || !splits);
    return Scattering(lobes, reflects, transmits, transmits && surface.volume, false);
}

// Makes an opaque surface reflect the scene, if glossy reflections go up to its roughness.
void addGloss(Surface surface, inout Scattering scattering) {
    if (!has(featureGloss) || surface.roughness > frame.glossyRoughness || scattering.transmits || surface.coverage < 1.0) return;
    if (surface.roughness * surface.roughness < sharpestHighlight || maxChannel(scattering.lobes.reflected) == 0.0) return;
    if (!scattering.reflects) scattering.lobes.reflected *= surface.occlusion;
    scattering.reflects = scattering.blurs = true;
}

// The sky's light and the surface's own glow.
vec3 ambientRadiance(Surface surface, Scattering scattering) {
    vec3 diffuse = diffuseSkyAndEmission(surface, scattering.lobes);
    return diffuse + (scattering.reflects ? vec3(0.0) : reflectedSky(surface, scattering.lobes));
}

// How much a curved surface widens a pixel's cone, for each radian that its normal turns across the footprint.
const float spreadByReflection = 2.0;
const float spreadByRefraction = 0.5;
// And a rough one, for each unit of its GGX alpha. Textures and a sky seen that blurred make less noise.
const float spreadByGloss = 0.5;

#endif
