// The bounce loop that all nine ray-traced techniques share.
#include "shading/debug_view.glsl"
#include "shading/lanes.glsl"
#include "shading/sky.glsl"
#include "shading/packed_surface.glsl"
#include "trace/counters.glsl"
#include "trace/hit_point.glsl"

const uint maxBlendLayers = 32U;
const uint inAir = ~0U;

struct Path {
    vec3 origin;
    vec3 direction;
    vec3 weight;
    Cone cone;
    uint medium;       // the material that the ray is inside, or inAir
    uint outerMedium;  // the one that it entered before, and has not left
    uint bounces;
    uint layers;  // BLEND surfaces passed, which are not bounces
    bool hasSplit;
};

// A stack of two, since a path splits once at most. As an array, it would leave a phone's registers for memory.
Path topPath, lowerPath;
uint pendingCount;

void pushPath(Path path) {
    if (pendingCount++ > 0U) lowerPath = topPath;
    topPath = path;
}

Path popPath() {
    Path path = topPath;
    if (--pendingCount > 0U) topPath = lowerPath;
    return path;
}

vec3 radiance;
float reflectiveShare;

Path cameraPath(uvec2 pixel) {
    vec2 offset = frame.firstPixel + vec2(pixel);
    vec3 across = offset.x * frame.right + offset.y * frame.down;
    vec3 ahead = frame.orthographic != 0U ? frame.forward : frame.forward + across;
    vec3 origin = frame.eye + frame.nearPlane * ahead + (frame.orthographic != 0U ? across : vec3(0.0));
    vec3 direction = normalize(ahead);
    return Path(origin, direction, vec3(1.0), cameraCone(direction), inAir, inAir, 0U, 0U, false);
}

bool isFirstHit(Path path) {
    return path.bounces + path.layers == 0U;
}

Hit findHit(Path path, uvec2 pixel) {
    Ray ray = Ray(path.origin, path.direction, farAway);
#ifdef FIRST_HIT_RASTER
    if (isFirstHit(path)) {
        uvec2 seen = gbufferWords(pixel);
        return seen.x == noTriangle ? miss : Hit(seen.x, seen.y, barycentricsAlong(ray, seen.x, seen.y));
    }
#endif
    countRays(isFirstHit(path) ? rayPrimary : raySecondary, 1U);
    bool cutOuts = has(featureCutOuts) || (has(featurePrimaryCutOuts) && path.bounces == 0U);
    return closestHit(ray, has(featureTransmission) && path.medium != inAir, cutOuts);
}

// Queues the ray that leaves a surface on one side of it; after the last bounce, takes the sky in its place.
void continuePath(Path path, Surface surface, vec3 direction, float side, vec3 share) {
    path.weight *= share;
    if (path.bounces > frame.bounces || path.layers > maxBlendLayers) {
        radiance += path.weight * skyRadiance(direction, path.cone.spread);
        return;
    }
    path.origin = surface.position + side * surface.offset * surface.geometricNormal;
    path.direction = direction;
    pushPath(path);
}

// Volumes may nest or overlap, as a drink does its glass, so the one that a ray leaves need not be the last it entered.
void crossBoundary(inout Path path, Surface surface) {
    uint remaining = surface.material == path.outerMedium ? path.medium : path.outerMedium;
    path.outerMedium = surface.backFace ? inAir : path.medium;
    path.medium = surface.backFace ? remaining : surface.material;
}

// Adds what the surface returns of the sky, and queues the rays that it sends on.
void scatter(Path path, Surface surface, float bend) {
    Lobes lobes = lobesOf(surface);
    vec3 transmitted = surface.coverage * lobes.transmitted;
    bool transmits = maxChannel(transmitted) > 0.0;
    bool goesThrough = transmits || surface.coverage < 1.0;
    bool reflects = (lobes.mirror || lobes.totalReflection) && surface.coverage > 0.0 && !(goesThrough && path.hasSplit);
    if (path.bounces == 0U && (transmits || reflects)) reflectiveShare += maxChannel(path.weight) * surface.coverage;

    vec3 ambient = diffuseSkyAndEmission(surface, lobes) + (reflects ? vec3(0.0) : reflectedSky(surface, lobes));
    radiance += path.weight * surface.coverage * ambient;

    path.hasSplit = path.hasSplit || transmits || (reflects && goesThrough);
#ifdef PROBES
    bool refracts = transmits && surface.volume;
    if (reflects || refracts) {
        radiance += path.weight * surface.coverage * sceneByProbe(probeOf(latestHit), surface, lobes, reflects, refracts);
    }
    reflects = false;
    if (refracts) {
        transmitted = vec3(0.0);
        transmits = false;
        goesThrough = surface.coverage < 1.0;
    }
#endif
    if (reflects) {
        Path reflected = path;
        ++reflected.bounces;
        reflected.cone.spread += 2.0 * bend;
        continuePath(reflected, surface, lobes.reflectedDirection, 1.0, surface.coverage * lobes.reflected);
    }
    if (goesThrough) {
        if (transmits) ++path.bounces; else ++path.layers;
        if (transmits && surface.volume) {
            crossBoundary(path, surface);
            path.cone.spread += 0.5 * bend;
        }
        continuePath(path, surface, transmits ? lobes.transmittedDirection : path.direction, -1.0,
                     transmitted + (1.0 - surface.coverage));
    }
}

// Takes a path to its next surface, or returns false when it leaves the scene.
bool findSurface(inout Path path, uvec2 pixel, inout Surface surface, inout float bend) {
#ifdef PACKED_GBUFFER
    if (isFirstHit(path) && holdsSurface(gbufferLastWord(pixel))) {
        float travelled = distanceAtDepth(path.direction, gbufferDepth(pixel));
        path.cone.width += path.cone.spread * travelled;
        surface = unpackSurface(uvec3(gbufferWords(pixel), gbufferLastWord(pixel)), path.origin + travelled * path.direction,
                                -path.direction, path.cone.width);
        bend = 0.0;
        return true;
    }
#endif
    Hit hit = findHit(path, pixel);
    if (hit.triangle == noTriangle) return false;
#ifdef PROBES
    latestHit = hit;
#endif
    SurfacePoint point = pointAt(hit, Ray(path.origin, path.direction, farAway), path.cone, bend);
    if (has(featureTransmission) && path.medium != inAir) {
        path.weight *= exp(-materials[path.medium].absorption * distance(path.origin, point.position));
    }
    surface = evaluateMaterial(point, -path.direction);
    return true;
}

// Returns the weight of the lights at the path's next surface, which is 0 if they add nothing.
vec3 advance(Path path, uvec2 pixel, inout Receiver receiver) {
    Surface surface = {};
    float bend = 0.0;
    if (!findSurface(path, pixel, surface, bend)) {
        if (!showsFirstSurface()) radiance += path.weight * skyRadiance(path.direction, path.cone.spread);
        return vec3(0.0);
    }
    if (showsFirstSurface()) {
        radiance = debugColor(surface);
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
    radiance += weight * directLight(receiver, maxChannel(weight) > 0.0);
}

// Alpha is the share of the pixel that shows a mirror or glass. A lane outside the image only helps the others.
vec4 shadePixel(uvec2 pixel) {
    radiance = vec3(0.0);
    reflectiveShare = 0.0;
    pendingCount = 0U;
    bool starts = all(lessThan(pixel, frame.size));
    do {
        shadeNextSurface(pixel, starts);
        starts = false;
    } while (has(featureMirrors | featureTransmission | featureBlend) && anyLane(pendingCount > 0U));
    if (shows(debugShadowRays) || shows(debugBvhSteps)) radiance = vec3(pixelTally);
    return vec4(radiance, min(reflectiveShare, 1.0));
}
