// Mirrors and solid glass that show the sky alone, as a ray does after its last bounce.
#include "shading/scatter.glsl"

vec3 sceneBySky(Scattering scattering, float spread, float bend) {
    Lobes lobes = scattering.lobes;
    vec3 sum = vec3(0.0);
    if (scattering.reflects) {
        sum += lobes.reflected * skyRadiance(lobes.reflectedDirection, spread + spreadByReflection * bend);
    }
    if (scattering.refracts) {
        sum += lobes.transmitted * skyRadiance(lobes.transmittedDirection, spread + spreadByRefraction * bend);
    }
    return sum;
}
