// One sample of the soft reference. It is the bounce loop of trace/path.glsl, with a random direction wherever that
// takes a light's centre, a lobe's axis or the whole sky.
#include "shading/scatter.glsl"
#include "soft/gloss.glsl"
#include "soft/lights.glsl"
#include "soft/sky_light.glsl"
#include "trace/path_step.glsl"

struct SoftPath {
    Path path;
    float blur;       // the greatest roughness that it has been scattered by
    bool seeksSun;    // it counts only if it reaches the sky
    float skyShare;   // multiple importance sampling's weight, if it does
    float skySpread;  // the angle that it sees of the sky
};

// One from a split, and three from the latest surface: through it, off it, and to the sun in the sky.
SoftPath pendingPaths[4];
uint pendingCount;

vec3 pixelRadiance;
float reflectiveShare;

// What is seen in a rough surface itself reflects the scene only if it is a mirror.
bool isBlurred(SoftPath soft) {
    return soft.blur > frame.mirrorRoughness;
}

// A path that reaches a sun by chance, with no ray aimed at it, sees it as wide as its lobe. Else it would be a firefly.
SoftPath unaimed(Path path, float blur) {
    return SoftPath(path, blur, false, 1.0, max(path.cone.spread, skyHasSun() ? blur * blur : 0.0));
}

void addSky(SoftPath soft) {
    pixelRadiance += soft.path.weight * soft.skyShare * skyRadiance(soft.path.direction, soft.skySpread);
}

void sendOn(SoftPath soft, Surface surface, vec3 direction, float side, vec3 share) {
    soft.path.weight *= share;
    soft.path.origin = surface.position + side * surface.offset * surface.geometricNormal;
    soft.path.direction = direction;
    if (!(maxChannel(soft.path.weight) > 0.0)) return;
    if (isSpent(soft.path)) addSky(soft); else pendingPaths[pendingCount++] = soft;
}

// Sends a ray off the microfacet and, if `aims`, another to the sun in the sky.
void gatherGloss(SoftPath soft, Surface surface, Gloss gloss, vec3 facet, vec3 albedo, bool aims) {
    vec3 reflected = reflectionOff(facet, gloss);
    if (aims) soft.skySpread = min(soft.path.cone.spread, skyTexelAngle);
    for (uint ray = dot(reflected, surface.normal) > 0.0 ? 0U : 1U; ray < (aims ? 2U : 1U); ++ray) {
        vec3 direction = ray == 0U ? keepOnSide(reflected, surface.geometricNormal) : sampleSky(skyTable, randomPoint(choosesSkyToReflect));
        vec4 lobe = foldedLobeTowards(gloss, direction, surface.geometricNormal);
        if (lobe.a == 0.0) continue;
        soft.seeksSun = ray == 1U;
        soft.skyShare = aims ? lobe.a / (lobe.a + skyDensity(skyTable, direction)) : 1.0;
        sendOn(soft, surface, direction, 1.0, albedo * lobe.rgb / lobe.a);
    }
}

// Adds the sky's light and the surface's glow, and queues the rays for all else that it shows.
void scatter(SoftPath soft, Surface surface, float bend) {
    Path path = soft.path;
    float roughness = isSoft(softReflections) ? surface.roughness : 0.0;
    float alpha = roughness * roughness;
    float blur = max(soft.blur, roughness);
    bool isRough = alpha >= sharpestHighlight;
    Gloss gloss = glossOf(surface);
    vec3 facet = sampleFacet(gloss, randomPoint(choosesFacet));
    if (isRough && surface.volume && surface.transmission > 0.0 && surface.backFace) {
        // Whether a ray gets out of glass depends on the microfacet, so that stands in for the surface.
        surface.normal = facet;
        isRough = false;
    }

    Scattering scattering = scatteringOf(surface, !path.hasSplit);
    Lobes lobes = scattering.lobes;
    bool gathers = isRough && !lobes.mirror && !scattering.reflects && !isBlurred(soft);
    vec3 weight = path.weight * surface.coverage;
    if (path.bounces == 0U && (scattering.transmits || scattering.reflects)) reflectiveShare += maxChannel(weight);
    pixelRadiance += weight * softDiffuseSkyAndEmission(surface, lobes);
    if (!scattering.reflects && !gathers) pixelRadiance += weight * reflectedSky(surface, lobes);

    const float spreadByLobe = 0.25;  // filters textures over a small part of the lobe, which lessens their noise
    path.hasSplit = path.hasSplit || scattering.transmits || (scattering.reflects && surface.coverage < 1.0);
    if (scattering.transmits) {
        Path through = path;
        ++through.bounces;
        if (scattering.refracts) through.media = beyond(surface, path.media);
        through.cone.spread += (scattering.refracts ? spreadByRefraction * bend : 0.0) + spreadByLobe * alpha;
        vec3 direction = isRough ? transmissionThrough(facet, gloss, surface, lobes) : lobes.transmittedDirection;
        sendOn(unaimed(through, blur), surface, direction, -1.0, surface.coverage * lobes.transmitted + (1.0 - surface.coverage));
    } else if (surface.coverage < 1.0) {
        Path past = path;
        ++past.layers;
        sendOn(unaimed(past, soft.blur), surface, path.direction, -1.0, vec3(1.0 - surface.coverage));
    }

    if (!scattering.reflects && !gathers) return;
    ++path.bounces;
    path.cone.spread += spreadByReflection * bend + spreadByLobe * alpha;
    vec3 albedo = surface.coverage * lobes.reflected * (gathers ? surface.occlusion : 1.0);
    if (isRough) {
        gatherGloss(unaimed(path, blur), surface, gloss, facet, albedo, skyHasSun() && !isBlurred(soft));
    } else {
        sendOn(unaimed(path, blur), surface, lobes.reflectedDirection, 1.0, albedo);
    }
}

void shadeNextSurface(uvec2 pixel) {
    SoftPath soft = pendingPaths[--pendingCount];
    Surface surface = {};
    float bend = 0.0;
    if (!findSurface(soft.path, pixel, surface, bend)) {
        addSky(soft);
        return;
    }
    if (soft.seeksSun) return;
    seedSurface(pixel, soft.path.bounces + soft.path.layers);
    if (isSoft(softReflections) && surface.transmission > 0.0 && surface.roughness > 0.0) {
        // Rough glass blurs only the part that it covers, so a sample takes either that part or the rest.
        surface.coverage = randomPoint(choosesCoverage).x < surface.coverage ? 1.0 : 0.0;
    }
    scatter(soft, surface, bend);

    // A highlight much narrower than the lobe that it is seen in would be a firefly. Widening it keeps its energy.
    Receiver receiver = receiverOf(surface, soft.path.cone.width);
    float leastAlpha = 0.5 * soft.blur * soft.blur;
    receiver.alphaSquared = max(receiver.alphaSquared, leastAlpha * leastAlpha);
    if (respondsToLights(receiver) && surface.coverage > 0.0) {
        pixelRadiance += soft.path.weight * surface.coverage * softDirectLight(receiver, isBlurred(soft));
    }
}

// Alpha is the share of the pixel that shows a mirror or glass.
vec4 sampleSoftPixel(uvec2 pixel) {
    pixelRadiance = vec3(0.0);
    reflectiveShare = 0.0;
    pendingPaths[0] = unaimed(cameraPath(pixel), 0.0);
    pendingCount = 1U;
    while (pendingCount > 0U) shadeNextSurface(pixel);
    return vec4(pixelRadiance, min(reflectiveShare, 1.0));
}
