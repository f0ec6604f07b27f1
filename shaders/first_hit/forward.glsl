// Starts a path at a fragment that a forward pass has shaded, to trace what it shows by reflection and refraction.
#include "trace/path.glsl"

vec3 traceReflections(Surface surface, Scattering scattering, Cone cone, float bend) {
    beginPixel();
    // What is seen straight through the surface is blended in afterwards.
    surface.coverage = 1.0;
    scattering.transmits = scattering.refracts;
    queueRays(pathFrom(surface.position, -surface.toViewer, cone), surface, scattering, bend);
    while (pendingCount > 0U) shadeNextSurface(uvec2(0U), false);
    return pixelRadiance;
}
