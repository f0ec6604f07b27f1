// The bounce loop of trace/path.glsl, for a technique that fills in or filters its effects. At an opaque first surface
// they become signals, and all else becomes the terms that those are multiplied by.
#include "signals/motion.glsl"
#include "signals/sparse.glsl"
#include "trace/path.glsl"

Terms terms;
uint filledEffects;      // whose signals the pixel has taken from its neighbours
bool reflectsToSignal;   // all that the path meets after its first surface is the reflection's
float reflectionShare;   // that signal's alpha

// Those that the screen does not give, in later passes.
uint tracedEffects() {
    return splitSignals & ~(uint(reflectionChoice == reflectionsScreen) << effectReflections | uint(occlusionChoice == occlusionScreen) << effectOcclusion);
}

bool traces(uint effect) {
    return (filledEffects >> effect & 1U) == 0U;
}

void storeSignal(uint effect, ivec2 pixel, vec4 value) {
    const float largestHalf = 65000.0;
    if (splits(effect)) imageStore(signalImage, inLayerOf(effect, pixel), min(value, largestHalf));
}

void storeGuide(ivec2 pixel, float depth, uint normals) {
    imageStore(viewDepthImage, pixel, vec4(depth));
    imageStore(normalImage, pixel, uvec4(normals));
}

// Takes out of `scattering` what the signals stand for. The reflection that is left has a weight of 1, if it is traced.
void splitSurface(ivec2 pixel, Surface surface, float footprint, inout Scattering scattering) {
    reflectsToSignal = splits(effectReflections) && scattering.reflects;
    uint normals = packNormals(surface, reflectsToSignal);
    float depth = viewDepthOf(surface.position);
    storeGuide(pixel, depth, normals);
    if (has(featureHistory)) imageStore(motionImage, pixel, motionOf(latestHit, surface.position));
    if (tracedEffects() != 0U) filledEffects = fillIn(pixel, guideOf(pixel, depth, normals), tracedEffects());

    if (splits(effectOcclusion)) {
        terms.ambient = diffuseSky(surface, scattering.lobes);
        scattering.lobes.diffuse = vec3(0.0);
    }
    if (splits(effectOcclusion) && occlusionChoice == occlusionRays && traces(effectOcclusion)) {
        bool blocked;
        vec3 open = skyVisibilityByRay(surface, blocked);
        storeSignal(effectOcclusion, pixel, vec4(open, blocked ? blockerDistance / footprint + 0.5 : 0.0));
    }
    terms.base = ambientRadiance(surface, scattering);
    if (!reflectsToSignal) return;
    terms.specular = scattering.lobes.reflected;
    scattering.lobes.reflected = vec3(1.0);
    scattering.reflects = traces(effectReflections) || reflectionChoice == reflectionsScreen;
}

// As advance in trace/path.glsl. `isSplit` tells whether the surface has signals.
vec3 advanceSplit(Path path, ivec2 pixel, inout Receiver receiver, out bool isSplit) {
    bool first = isFirstHit(path);
    vec3 origin = path.origin;
    Surface surface = {};
    float bend = 0.0;
    bool found = findSurface(path, pixel, surface, bend);
    isSplit = first && found && surface.coverage == 1.0 && surface.transmission == 0.0;
    samplesEffects = isSplit;
    if (first && !isSplit) storeGuide(pixel, found ? viewDepthOf(surface.position) : skyDepth, 0U);
    if (!found) {
        pixelRadiance += path.weight * skyRadiance(path.direction, path.cone.spread);
        return vec3(0.0);
    }
    if (path.bounces + path.layers == 1U) {
        float travelled = distance(origin, surface.position);
        reflectionShare = travelled / (travelled + distance(frame.eye, origin));
    }

    Scattering scattering = scatteringOn(path, surface);
    if (isSplit) {
        splitSurface(pixel, surface, path.cone.width, scattering);
    } else {
        pixelRadiance += path.weight * surface.coverage * ambientRadiance(surface, scattering);
    }
    scatterOnwards(path, surface, scattering, bend);
    if (reflectionChoice == reflectionsScreen && isSplit && reflectsToSignal) {
        vec3 direction = scattering.blurs ? glossyDirection(surface) : scattering.lobes.reflectedDirection;
        imageStore(screenRayImage, pixel, uvec4(packDirection(direction, 16), packRadiance(frame.exposure * pixelRadiance), 0U, 0U));
    }
    receiver = receiverOn(path, surface);
    return respondsToLights(receiver) ? path.weight * surface.coverage : vec3(0.0);
}

// One ratio stands for the shadows of all the lights, so the filters' cost does not grow with their number (Heitz et
// al., "Combining Analytic Direct Illumination and Stochastic Shadows", 2018).
void splitLights(ivec2 pixel, Receiver receiver, bool lit, vec3 shadowed) {
    if (!splits(effectShadows)) {
        terms.base += shadowed;
        return;
    }
    terms.direct = lit ? unshadowedLights(receiver) : vec3(0.0);
    if (!traces(effectShadows)) return;
    // A colour that is missing here may not be missing next door, so it takes the others' share.
    float brightest = maxChannel(terms.direct);
    vec3 share = mix(vec3(maxChannel(shadowed) / max(brightest, 1e-30)), shadowed / max(terms.direct, 1e-30), greaterThan(terms.direct, vec3(0.0)));
    float penumbra = penumbraSums.x > 0.0 ? penumbraSums.y / penumbraSums.x : 0.0;
    storeSignal(effectShadows, pixel, brightest > 0.0 ? vec4(share, penumbra) : unknownSignal);
}

void finishSplitPixel(ivec2 pixel, bool blurred) {
    const float brightestSample = 16.0;  // of a rough surface's lobe, in whites. One ray cannot do justice to more.
    if (!reflectsToSignal) terms.base += pixelRadiance;
    if (reflectionChoice == reflectionsRays && traces(effectReflections)) {
        vec3 reflection = reflectsToSignal ? frame.exposure * pixelRadiance : vec3(0.0);
        if (blurred) reflection *= brightestSample / max(maxChannel(reflection), brightestSample);
        storeSignal(effectReflections, pixel, vec4(reflection, reflectionShare));
    }
    storeTerms(pixel, Terms(frame.exposure * terms.base, frame.exposure * terms.direct, frame.exposure * terms.ambient, terms.specular, reflectiveShare));
}

// A lane outside the image only helps the others.
void shadeSplitPixel(ivec2 pixel) {
    beginPixel();
    terms = Terms(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 0.0);
    filledEffects = 0U;
    reflectsToSignal = false;
    reflectionShare = 1.0;
    bool starts = isOnScreen(pixel), hasSignals = false, blurred = false;
    do {
        Receiver receiver = {};
        vec3 weight = vec3(0.0);
        bool isSplit = false;
        if (starts || pendingCount > 0U) {
            Path path = starts ? cameraPath(pixel) : popPath();
            blurred = path.blurred;
            weight = advanceSplit(path, pixel, receiver, isSplit);
        }
        bool lit = maxChannel(weight) > 0.0;
        vec3 radiance = vec3(0.0);
        addDirectLight(radiance, weight, receiver, lit && (!isSplit || traces(effectShadows)), blurred);
        if (isSplit) splitLights(pixel, receiver, lit, radiance); else pixelRadiance += radiance;
        hasSignals = hasSignals || isSplit;
        starts = false;
    } while (pathsContinue() && anyLane(pendingCount > 0U));

    if (!isOnScreen(pixel)) return;
    finishSplitPixel(pixel, blurred);
    // Nothing weighs these, but what the image held before could be a NaN.
    for (uint effect = 0U; effect < effectCount && !hasSignals; ++effect) storeSignal(effect, pixel, vec4(0.0));
}
