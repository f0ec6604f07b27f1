// What a surface shows of its surroundings, lights aside. Ray hits and rasterized fragments both start from this.
#ifndef SCATTER_GLSL
#define SCATTER_GLSL

#include "shading/sky.glsl"

struct Scattering {
    Lobes lobes;
    bool reflects;   // it mirrors the scene, and not just the sky
    bool transmits;  // it is glass
    bool refracts;   // and solid, so what lies behind is not seen straight through
};

// Unless `maySplit`, a surface that can be seen through reflects only the sky.
Scattering scatteringOf(Surface surface, bool maySplit) {
    Lobes lobes = lobesOf(surface);
    bool transmits = surface.coverage * maxChannel(lobes.transmitted) > 0.0;
    bool splits = transmits || surface.coverage < 1.0;
    bool reflects = (lobes.mirror || lobes.totalReflection) && surface.coverage > 0.0 && (maySplit || !splits);
    return Scattering(lobes, reflects, transmits, transmits && surface.volume);
}

// The sky's light and the surface's own glow.
vec3 ambientRadiance(Surface surface, Scattering scattering) {
    vec3 diffuse = diffuseSkyAndEmission(surface, scattering.lobes);
    return diffuse + (scattering.reflects ? vec3(0.0) : reflectedSky(surface, scattering.lobes));
}

// How much a curved surface widens a pixel's cone, for each radian that its normal turns across the footprint.
const float spreadByReflection = 2.0;
const float spreadByRefraction = 0.5;

#endif
