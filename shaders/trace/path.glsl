// The bounce loop: follows a pixel's path from surface to surface, and adds up what each sends back along it.
#include "reflections/gloss.glsl"
#include "reflections/lookup.glsl"
#include "shading/debug_view.glsl"
#include "shading/film.glsl"
#include "shadows/direct_light.glsl"
#include "trace/hit_probe.glsl"
#include "trace/occlusion.glsl"
#include "trace/path_stack.glsl"

vec3 pixelRadiance;
float reflectiveShare;

void beginPixel() {
    pixelRadiance = vec3(0.0);
    reflectiveShare = 0.0;
    pendingCount = 0U;
}

// Queues the ray that leaves a surface on one side of it; after the last bounce, takes the sky in its place.
void continuePath(Path path, Surface surface, vec3 direction, float side, vec3 share) {
    path.weight *= share;
    if (isSpent(path)) {
        pixelRadiance += path.weight * skyRadiance(direction, path.cone.spread);
        return;
    }
    path.origin = surface.position + side * surface.offset * surface.geometricNormal;
    path.direction = direction;
    pushPath(path);
}

// Queues the rays that a surface sends on. Unless reflections are traced, only those that go straight through are left.
void queueRays(Path path, Surface surface, Scattering scattering, float bend) {
    Lobes lobes = scattering.lobes;
    bool traced = reflectionChoice == reflectionsRays;
    path.hasSplit = path.hasSplit || scattering.transmits || (scattering.reflects && surface.coverage < 1.0);
    if (traced && scattering.reflects) {
        Path reflected = path;
        ++reflected.bounces;
        reflected.cone.spread += spreadByReflection * bend;
        if (scattering.blurs) {
            reflected.blurred = true;
            reflected.cone.spread += spreadByGloss * surface.roughness * surface.roughness;
            lobes.reflectedDirection = glossyDirection(surface);
        }
        continuePath(reflected, surface, lobes.reflectedDirection, 1.0, surface.coverage * lobes.reflected);
    }

    bool transmits = scattering.transmits && (traced || !scattering.refracts);
    if (!transmits && surface.coverage == 1.0) return;
    if (transmits) ++path.bounces; else ++path.layers;
    if (traced && scattering.refracts) {
        path.media = beyond(surface, path.media);
        path.cone.spread += spreadByRefraction * bend;
    }
    vec3 share = (transmits ? surface.coverage * lobes.transmitted : vec3(0.0)) + (1.0 - surface.coverage);
    continuePath(path, surface, transmits ? lobes.transmittedDirection : path.direction, -1.0, share);
}

// Adds the reflections that need no ray, and queues the rays for the rest.
void scatterOnwards(Path path, Surface surface, Scattering scattering, float bend) {
    if (reflectionChoice != reflectionsRays && (scattering.reflects || scattering.refracts)) {
        pixelRadiance += path.weight * surface.coverage * lookUpReflections(surface, scattering, probeOf(latestHit), path.cone.spread, bend);
    }
    if (has(featureRays)) queueRays(path, surface, scattering, bend);
}

// How the surface scatters, with the sampled effects that the technique has. It counts the pixel's mirrors.
Scattering scatteringOn(Path path, Surface surface) {
    Scattering scattering = scatteringOf(surface, !path.hasSplit);
    if (path.bounces == 0U && (scattering.transmits || scattering.reflects)) reflectiveShare += maxChannel(path.weight * surface.coverage);
    if (samplesEffects) addGloss(surface, scattering);
    occludeSky(surface, scattering);
    return scattering;
}

// A highlight much narrower than the lobe that it is seen in would be a firefly. Widening it keeps its energy.
Receiver receiverOn(Path path, Surface surface) {
    Receiver receiver = receiverOf(surface, path.cone.width);
    if (path.blurred) receiver.alphaSquared = max(receiver.alphaSquared, path.cone.spread * path.cone.spread);
    return receiver;
}

// Returns the weight of the lights at the path's next surface, which is 0 if they add nothing.
vec3 advance(Path path, uvec2 pixel, inout Receiver receiver) {
    Surface surface = {};
    float bend = 0.0;
    if (!findSurface(path, pixel, surface, bend)) {
        if (!showsFirstSurface()) pixelRadiance += path.weight * skyRadiance(path.direction, path.cone.spread);
        return vec3(0.0);
    }
    if (showsFirstSurface()) {
        pixelRadiance = debugColor(surface);
        return vec3(0.0);
    }
    Scattering scattering = scatteringOn(path, surface);
    pixelRadiance += path.weight * surface.coverage * ambientRadiance(surface, scattering);
    scatterOnwards(path, surface, scattering, bend);
    receiver = receiverOn(path, surface);
    return respondsToLights(receiver) ? path.weight * surface.coverage : vec3(0.0);
}

// Structs start at zero, here and in advance. Left undefined on some branch, Mesa's compiler carries one around the
// bounce loop in registers.
void shadeNextSurface(uvec2 pixel, bool starts) {
    Receiver receiver = {};
    vec3 weight = vec3(0.0);
    if (starts || pendingCount > 0U) {
        Path path = starts ? cameraPath(pixel) : popPath();
        samplesEffects = !path.blurred;
        weight = advance(path, pixel, receiver);
    }
    addDirectLight(pixelRadiance, weight, receiver, maxChannel(weight) > 0.0, has(featureGloss) && !samplesEffects);
}

// Whether a path can have more than its first surface.
bool pathsContinue() {
    uint mirrors = reflectionChoice == reflectionsRays ? featureMirrors | featureGloss : 0U;
    return has(featureRays) && has(mirrors | featureTransmission | featureBlend);
}

// Returns the pixel as the film holds it. Alpha is the share of it that shows a mirror or glass. A lane outside the
// image only helps the others.
vec4 shadePixel(uvec2 pixel) {
    beginPixel();
    noisePixel = pixel;
    bool starts = all(lessThan(pixel, frame.size));
    do {
        shadeNextSurface(pixel, starts);
        starts = false;
    } while (pathsContinue() && anyLane(pendingCount > 0U));
    return vec4(toFilm(showsRayWork() ? vec3(pixelTally) : pixelRadiance), min(reflectiveShare, 1.0));
}
