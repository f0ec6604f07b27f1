// Starts a path at a fragment that a forward pass has shaded, to trace what it shows by reflection and refraction.
#include "trace/path.glsl"

vec3 traceReflections(Surface surface, Scattering scattering, Cone cone, float bend) {
    beginPixel();
    Path path = pathFrom(surface.position, -surface.toViewer, cone);
    path.hasSplit = scattering.transmits || surface.coverage < 1.0;
    // What is seen straight through the surface is blended in afterwards.
    surface.coverage = 1.0;
    scattering.transmits = scattering.refracts;
    queueRays(path, surface, scattering, bend);
    while (pendingCount > 0U) shadeNextSurface(uvec2(0U), false);
    return pixelRadiance;
}
