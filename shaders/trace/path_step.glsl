// A path from the camera, and its step to the next surface. The techniques and the soft reference share this.
#include "first_hit/deferred.glsl"
#include "trace/camera_ray.glsl"
#include "trace/counters.glsl"
#include "trace/media.glsl"

struct Path {
    vec3 origin;
    vec3 direction;
    vec3 weight;
    Cone cone;
    Media media;
    uint bounces;
    uint layers;  // BLEND surfaces passed, which are not bounces
    bool hasSplit;
    bool blurred;  // it is a random sample of a rough surface's lobe
};

const uint maxBlendLayers = 32U;

Hit latestHit = miss;

Path pathFrom(vec3 origin, vec3 direction, Cone cone) {
    return Path(origin, direction, vec3(1.0), cone, Media(air), 0U, 0U, false, false);
}

Path cameraPath(uvec2 pixel) {
    Ray ray = cameraRay(pixel);
    return pathFrom(ray.origin, ray.direction, cameraCone(ray.direction));
}

bool isFirstHit(Path path) {
    return path.bounces + path.layers == 0U;
}

bool isRasterized(Path path) {
    return firstHitChoice == firstHitDeferred && (isFirstHit(path) || !has(featureRays));
}

Hit findHit(Path path, uvec2 pixel) {
    Ray ray = Ray(path.origin, path.direction, farAway);
    if (isRasterized(path)) return storedHit(ray, pixel);
    countRays(isFirstHit(path) ? rayPrimary : raySecondary, 1U);
    if (firstHitChoice == firstHitBeams && isFirstHit(path)) return storedHit(ray, pixel);
    bool cutOuts = has(featureCutOuts) || (has(featurePrimaryCutOuts) && path.bounces == 0U);
    return closestHit(ray, isInsideVolume(path.media), cutOuts);
}

// After its last bounce, a path takes the sky in place of a ray.
bool isSpent(Path path) {
    return path.bounces > frame.bounces || path.layers > maxBlendLayers;
}

// Takes a path to its next surface, or returns false when it leaves the scene.
bool findSurface(inout Path path, uvec2 pixel, inout Surface surface, inout float bend) {
    if (isRasterized(path) && hasPackedSurface(pixel)) {
        surface = packedSurface(Ray(path.origin, path.direction, farAway), pixel, path.cone);
        surface.offset += lodClearance(path.cone.width);
        return true;
    }
    Hit hit = findHit(path, pixel);
    if (hit.triangle == noTriangle) return false;
    latestHit = hit;
    SurfacePoint point = pointAt(hit, Ray(path.origin, path.direction, farAway), path.cone, bend);
    surface = evaluateMaterial(point, -path.direction);
    if (isRasterized(path) && surface.transmission == 0.0 && surface.coverage == 1.0) surface.offset += lodClearance(path.cone.width);
    if (isInsideVolume(path.media)) {
        path.weight *= exp(-materials[path.media.x].absorption * distance(path.origin, point.position));
        if (surface.volume && surface.transmission > 0.0) immerse(surface, path.media);
    }
    return true;
}
