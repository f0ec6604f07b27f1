// Answers "what does this ray see" from a cube map.
#ifndef PROBES_GLSL
#define PROBES_GLSL

#include "shading/sky.glsl"

// A ray as a probe sees it: an arc from the direction of its origin, at 0, to its own direction, at 1.
struct Arc {
    uint probe;
    vec3 from;
    vec3 to;
    float originDistance;  // in the probe's radii
};

// A place on the arc, and how far the ray there is behind the surface in the map. Over a plane, that is linear.
struct ArcPoint {
    float along;
    float overshoot;
    vec3 radiance;
};

ArcPoint pointOn(Arc arc, float along) {
    vec3 direction = mix(arc.from, arc.to, along);
    vec4 texel = probeTexel(arc.probe, direction);
    return ArcPoint(along, texel.a * arc.originDistance * maxChannel(abs(direction)) - (1.0 - along), texel.rgb);
}

// Narrows down where the ray goes behind a surface. False if it only passes behind an outline.
bool findCrossing(Arc arc, ArcPoint before, ArcPoint behind, out vec3 radiance) {
    const int halvings = 3;
    const float assumedThickness = 0.2;  // as a share of the distance
    for (int i = 0; i < halvings; ++i) {
        ArcPoint middle = pointOn(arc, 0.5 * (before.along + behind.along));
        if (middle.overshoot < 0.0) before = middle; else behind = middle;
    }
    float share = before.overshoot / (before.overshoot - behind.overshoot);
    radiance = pointOn(arc, mix(before.along, behind.along, share)).radiance;
    return behind.overshoot <= assumedThickness * (1.0 - before.along) + behind.along - before.along;
}

// The map is drawn from one point and the ray starts at another. To correct that parallax, step along the ray until it
// meets the depths in the map, which unlike a box around the probe suits any scene.
vec3 probeRadiance(uint probe, vec3 origin, vec3 direction) {
    const float stepsPerRadian = 12.0;
    if (probeSet.ready == 0U) return skyRadiance(direction, 0.0);
    vec3 start = (origin - probeSet.probes[probe].center) / probeSet.probes[probe].radius;
    Arc arc = Arc(probe, normalizeOr(start, direction), direction, length(start));
    int steps = int(distance(arc.from, arc.to) * stepsPerRadian) + 1;

    ArcPoint before = ArcPoint(0.0, -1.0, vec3(0.0));
    vec3 radiance = vec3(0.0);
    for (int i = 1; i <= steps; ++i) {
        ArcPoint point = pointOn(arc, i == steps ? 1.0 : float(i) / float(steps));
        radiance = point.radiance;
        if (before.overshoot < 0.0 && point.overshoot > 0.0 && findCrossing(arc, before, point, radiance)) break;
        before = point;
    }
    return radiance / probeSet.exposure;
}

// What a solid passes on from its far side, which a rasterizer does not know: the shape is taken to lie between a slab
// and a ball.
vec3 throughSolid(uint probe, Surface surface, vec3 inside, vec3 absorption) {
    if (surface.backFace) return probeRadiance(probe, surface.position, inside);
    float roundness = probeSet.probes[probe].roundness;
    float cosine = max(-dot(inside, surface.normal), 0.1);
    float chord = probeSet.probes[probe].thickness * mix(1.0 / cosine, cosine, roundness);
    vec3 fromBall = 2.0 * dot(-surface.toViewer, inside) * inside + surface.toViewer;
    vec3 outside = normalizeOr(mix(-surface.toViewer, fromBall, roundness), inside);
    return exp(-absorption * chord) * probeRadiance(probe, surface.position + chord * inside, outside);
}

vec3 probeReflection(uint probe, Surface surface, Lobes lobes) {
    return lobes.reflected * probeRadiance(probe, surface.position, lobes.reflectedDirection);
}

// The far side reflects as much as the near one, and there a traced ray takes the sky.
vec3 probeRefraction(uint probe, Surface surface, Lobes lobes) {
    vec3 through = throughSolid(probe, surface, lobes.transmittedDirection, materials[surface.material].absorption);
    return lobes.transmitted * mix(through, skyRadiance(-lobes.transmittedDirection, 0.0), lobes.reflected);
}

#endif
