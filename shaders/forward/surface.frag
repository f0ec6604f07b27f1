#version 460
// Shades one layer of a ForwardList. The build defines CUT_OUT or BLENDED for those layers, and a TRACER_ for rays.
// SINGLE_SOURCE blends without a second output.

#include "forward/target.glsl"
#include "forward/fragment.glsl"

#if defined(TRACER_QUERY) || defined(TRACER_COMPUTE)
// Depth is complete by now. Counting rays writes to memory, which would otherwise delay the test until after shading.
layout(early_fragment_tests) in;
#define TILE_INPUTS 0
#include "trace/tracer.glsl"
#include "first_hit/forward.glsl"
#endif

#include "reflections/lookup.glsl"
#include "shading/debug_view.glsl"
#include "shadows/direct_light.glsl"

layout(location = 0, index = 0) out vec4 color;
#if defined(SINGLE_SOURCE)
void keepOfBackground(vec4 share) {
    color.a = 1.0 - share[blendedChannel];
}
#elif defined(BLENDED)
layout(location = 0, index = 1) out vec4 keptOfBackground;

void keepOfBackground(vec4 share) {
    keptOfBackground = share;
}
#endif

bool isLeftOut(SurfacePoint point, Surface surface) {
#if defined(CUT_OUT)
    return surface.coverage < fullCoverage;
#elif defined(BLENDED)
    bool doubleSided = (materials[point.material].flags & materialDoubleSided) != 0U;
    return surface.coverage == 0.0 || !(doubleSided || seesFront());
#else
    return false;
#endif
}

vec3 shade(Surface surface, Scattering scattering, float footprint, float spread, float bend) {
#ifndef OPENGL
    noisePixel = uvec2(gl_FragCoord.xy);
#endif
    if (!drawsProbe) addGloss(surface, scattering);
#ifdef TRACER
    occludeSky(surface, scattering);
#endif
    vec3 radiance = ambientRadiance(surface, scattering);
    radiance += lookUpReflections(surface, scattering, shownProbe, spread, bend);
    Receiver receiver = receiverOf(surface, footprint);
    addDirectLight(radiance, vec3(1.0), receiver, respondsToLights(receiver), false);
#ifdef TRACER
    if (reflectionChoice == reflectionsRays && pathsContinue()) {
        radiance += traceReflections(surface, scattering, Cone(footprint, spread), bend);
    }
#endif
    return radiance;
}

// What a probe keeps in alpha: see probe_layout.h.
float nearness() {
    return min(probeSet.probes[targetProbe].radius * gl_FragCoord.w, 1000.0);
}

vec3 debugValue(Surface surface) {
#ifdef TRACER
    if (showsRayWork()) return vec3(pixelTally);
#endif
    return showsRayWork() ? vec3(0.0) : debugColor(surface);
}

void main() {
    vec3 toViewer = towardsViewer();
    SurfacePoint point = interpolatedPoint(toViewer);
    float spread = sampleWidth() * length(dFdx(toViewer));
    float footprint = drawsProbe || frame.orthographic == 0U ? spread * length(fromEye) : sampleWidth() * length(frame.right);
    float bend = min(sampleWidth() * min(length(dFdx(point.normal)), length(dFdy(point.normal))), 1.0);
#if defined(CUT_OUT) || defined(BLENDED)
    if (isMaskedAway(point)) discard;
#endif
    Surface surface = evaluateMaterial(point, toViewer);
    if (isLeftOut(point, surface)) discard;
    if (surface.transmission == 0.0) surface.offset += lodClearance(footprint);
#ifdef TRACER
    if (gl_HelperInvocation) return;  // it was there for the derivatives alone
#endif

    Scattering scattering = scatteringOf(surface, true);
    vec3 stored = storedRadiance(shade(surface, scattering, footprint, spread, bend));
    float reflective = scattering.reflects || scattering.transmits ? 1.0 : 0.0;
#ifdef BLENDED
    vec3 through = 1.0 - surface.coverage + surface.coverage * (surface.volume ? vec3(0.0) : scattering.lobes.transmitted);
    color = surface.coverage * vec4(stored, drawsProbe ? 0.0 : reflective);
    keepOfBackground(vec4(through, drawsProbe ? 1.0 : 1.0 - surface.coverage));
#else
    color = vec4(stored, drawsProbe ? nearness() : reflective);
#endif
    if (drawsProbe || !(showsFirstSurface() || showsRayWork())) return;
    color = vec4(toFilm(debugValue(surface)), 0.0);
#ifdef BLENDED
    keepOfBackground(vec4(0.0));
#endif
}
