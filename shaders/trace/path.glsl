// The bounce loop: follows a pixel's path from surface to surface, and adds up what each sends back along it.
#include "first_hit/deferred.glsl"
#include "reflections/lookup.glsl"
#include "shading/debug_view.glsl"
#include "shading/film.glsl"
#include "shadows/direct_light.glsl"
#include "trace/counters.glsl"
#include "trace/hit_probe.glsl"
#include "trace/path_stack.glsl"

const uint maxBlendLayers = 32U;

vec3 pixelRadiance;
float reflectiveShare;
Hit latestHit = miss;

void beginPixel() {
    pixelRadiance = vec3(0.0);
    reflectiveShare = 0.0;
    pendingCount = 0U;
}

Path pathFrom(vec3 origin, vec3 direction, Cone cone) {
    return Path(origin, direction, vec3(1.0), cone, Media(air), 0U, 0U, false);
}

Path cameraPath(uvec2 pixel) {
    vec2 offset = frame.firstPixel + vec2(pixel);
    vec3 across = offset.x * frame.right + offset.y * frame.down;
    vec3 ahead = frame.orthographic != 0U ? frame.forward : frame.forward + across;
    vec3 origin = frame.eye + frame.nearPlane * ahead + (frame.orthographic != 0U ? across : vec3(0.0));
    vec3 direction = normalize(ahead);
    return pathFrom(origin, direction, cameraCone(direction));
}

bool isFirstHit(Path path) {
    return path.bounces + path.layers == 0U;
}

bool isRasterized(Path path) {
    return firstHitChoice == firstHitDeferred && (isFirstHit(path) || !has(featureRays));
}

Hit findHit(Path path, uvec2 pixel) {
    Ray ray = Ray(path.origin, path.direction, farAway);
    if (isRasterized(path)) return rasterizedHit(ray, pixel);
    countRays(isFirstHit(path) ? rayPrimary : raySecondary, 1U);
    bool cutOuts = has(featureCutOuts) || (has(featurePrimaryCutOuts) && path.bounces == 0U);
    return closestHit(ray, isInsideVolume(path.media), cutOuts);
}

// Queues the ray that leaves a surface on one side of it; after the last bounce, takes the sky in its place.
void continuePath(Path path, Surface surface, vec3 direction, float side, vec3 share) {
    path.weight *= share;
    if (path.bounces > frame.bounces || path.layers > maxBlendLayers) {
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

// Adds what the surface shows of its surroundings without a ray, and queues the rays for the rest.
void scatter(Path path, Surface surface, float bend) {
    Scattering scattering = scatteringOf(surface, !path.hasSplit);
    vec3 weight = path.weight * surface.coverage;
    if (path.bounces == 0U && (scattering.transmits || scattering.reflects)) reflectiveShare += maxChannel(weight);
    pixelRadiance += weight * ambientRadiance(surface, scattering);
    if (reflectionChoice != reflectionsRays && (scattering.reflects || scattering.refracts)) {
        pixelRadiance += weight * lookUpReflections(surface, scattering, probeOf(latestHit), path.cone.spread, bend);
    }
    if (has(featureRays)) queueRays(path, surface, scattering, bend);
}

// Takes a path to its next surface, or returns false when it leaves the scene.
bool findSurface(inout Path path, uvec2 pixel, inout Surface surface, inout float bend) {
    if (isRasterized(path) && hasPackedSurface(pixel)) {
        surface = packedSurface(Ray(path.origin, path.direction, farAway), pixel, path.cone);
        return true;
    }
    Hit hit = findHit(path, pixel);
    if (hit.triangle == noTriangle) return false;
    latestHit = hit;
    SurfacePoint point = pointAt(hit, Ray(path.origin, path.direction, farAway), path.cone, bend);
    surface = evaluateMaterial(point, -path.direction);
    if (isInsideVolume(path.media)) {
        path.weight *= exp(-materials[path.media.x].absorption * distance(path.origin, point.position));
        if (surface.volume && surface.transmission > 0.0) immerse(surface, path.media);
    }
    return true;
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
    scatter(path, surface, bend);
    receiver = receiverOf(surface, path.cone.width);
    return respondsToLights(receiver) ? path.weight * surface.coverage : vec3(0.0);
}

// Structs start at zero, here and in advance. Left undefined on some branch, Mesa's compiler carries one around the
// bounce loop in registers.
void shadeNextSurface(uvec2 pixel, bool starts) {
    Receiver receiver = {};
    vec3 weight = vec3(0.0);
    if (starts || pendingCount > 0U) weight = advance(starts ? cameraPath(pixel) : popPath(), pixel, receiver);
    pixelRadiance += weight * directLight(receiver, maxChannel(weight) > 0.0);
}

// Whether a path can have more than its first surface.
bool pathsContinue() {
    uint mirrors = reflectionChoice == reflectionsRays ? featureMirrors : 0U;
    return has(featureRays) && has(mirrors | featureTransmission | featureBlend);
}

// Returns the pixel as the film holds it. Alpha is the share of it that shows a mirror or glass. A lane outside the
// image only helps the others.
vec4 shadePixel(uvec2 pixel) {
    beginPixel();
    bool starts = all(lessThan(pixel, frame.size));
    do {
        shadeNextSurface(pixel, starts);
        starts = false;
    } while (pathsContinue() && anyLane(pendingCount > 0U));
    return vec4(toFilm(showsRayWork() ? vec3(pixelTally) : pixelRadiance), min(reflectiveShare, 1.0));
}
