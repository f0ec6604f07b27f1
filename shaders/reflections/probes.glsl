// Answers "what does this ray see" from a cube map. The map is drawn from one point and the ray starts at another. To
// correct that parallax, the ray is followed until it meets the depths in the map, which unlike a box suits any scene.
#ifndef PROBES_GLSL
#define PROBES_GLSL

#include "shading/scatter.glsl"

bool usesProbes() {
    return reflectionChoice != reflectionsRays && reflectionChoice != reflectionsSky;
}

// A ray as a probe sees it: an arc from the direction of its origin, at 0, to its own direction, at 1.
struct Arc {
    uint probe;
    vec3 from;
    vec3 to;
    float originDistance;  // in the probe's radii
};

// Returns `along`, and how far the ray there is behind the surface in the map. Over a plane, that is linear.
vec2 overshootAt(Arc arc, float along) {
    vec3 direction = mix(arc.from, arc.to, along);
    float nearness = probeTexel(arc.probe, direction).a;
    return vec2(along, nearness * arc.originDistance * maxChannel(abs(direction)) - (1.0 - along));
}

float crossingBetween(Arc arc, vec2 before, vec2 behind) {
    const int halvings = 3;
    for (int i = 0; i < halvings; ++i) {
        vec2 middle = overshootAt(arc, 0.5 * (before.x + behind.x));
        if (middle.y <= 0.0) before = middle; else behind = middle;
    }
    return mix(before.x, behind.x, before.y / (before.y - behind.y));
}

// Where on the arc the ray ends. If that is hidden from the probe, what lies beside the obstacle stands in.
float endOf(Arc arc) {
    const float stepsPerRadian = 14.0;
    const float assumedThickness = 0.15;  // of an object, as a share of its distance
    float span = clamp(distance(arc.from, arc.to), 1e-6, 2.0);
    float margin = 1.5 * probeSet.texelSize / span;  // clears an outline, which the filter turns into a slope
    int steps = int(span * stepsPerRadian) + 1;

    float lastSeen = 1.0;
    vec2 before = vec2(0.0, -1.0);
    for (int i = 1; i <= steps; ++i) {
        vec2 point = overshootAt(arc, i == steps ? 1.0 : float(i) / float(steps));
        if (before.y <= 0.0 && point.y > 0.0) {
            float crossing = crossingBetween(arc, before, point);
            vec2 past = overshootAt(arc, min(crossing + margin, 1.0));
            if (past.y <= assumedThickness * (1.0 - crossing) + 2.0 * (past.x - crossing)) return crossing;
            lastSeen = max(crossing - margin, 0.0);
        }
        before = point;
    }
    return before.y > 0.0 ? lastSeen : 1.0;
}

#ifndef OPENGL
#include "reflections/glossy_probe.glsl"
#include "reflections/planar.glsl"
#endif

// With a roughness, it is what the whole lobe around the ray sees.
vec3 probeRadiance(uint probe, vec3 origin, vec3 direction, float roughness) {
    if (probeSet.ready == 0U) return skyRadiance(direction, 0.0);
    vec3 start = (origin - probeSet.probes[probe].center) / probeSet.probes[probe].radius;
    Arc arc = Arc(probe, normalizeOr(start, direction), direction, length(start));
    vec3 seen = mix(arc.from, arc.to, endOf(arc));
#ifndef OPENGL
    if (has(featureGloss) && roughness > 0.0) {
        // The lobe covers less of the probe's view where the ray is shorter than the probe's own way there.
        vec3 onCube = seen / maxChannel(abs(seen));
        float share = distance(onCube, probeTexel(probe, seen).a * start) / length(onCube);
        return glossyTexel(seen, min(roughness * sqrt(share), 1.0)) / probeSet.exposure;
    }
#endif
    return probeTexel(probe, seen).rgb / probeSet.exposure;
}

// Takes a ray that has entered a solid to where it leaves, and returns the distance. A rasterizer does not know the far
// side, so the shape is taken to lie between a slab and a ball.
float crossSolid(uint probe, Surface surface, inout vec3 origin, inout vec3 direction) {
    if (surface.backFace) return 0.0;
    float roundness = probeSet.probes[probe].roundness;
    float cosine = max(-dot(direction, surface.normal), 0.1);
    float chord = probeSet.probes[probe].thickness * mix(1.0 / cosine, cosine, roundness);
    origin += chord * direction;
    direction = normalizeOr(mix(-surface.toViewer, reflect(surface.toViewer, direction), roundness), direction);
    return chord;
}

// What a surface shows of the scene by reflection, and as solid glass by refraction.
vec3 sceneByProbe(uint probe, Surface surface, Scattering scattering) {
    Lobes lobes = scattering.lobes;
    vec3 sum = vec3(0.0);
    // A surface smooth enough to have a probe of its own is better served by that.
    bool glossy = scattering.blurs && !lobes.mirror;
    if (glossy) probe = probeSet.glossyProbe;
#ifndef OPENGL
    if (reflectionChoice == reflectionsPlanar && scattering.reflects && !glossy && planarRadiance(surface, lobes.reflectedDirection, sum)) {
        sum *= lobes.reflected;
        scattering.reflects = false;
    }
#endif
    // Ray 0 is reflected and ray 1 refracted. As a loop, they share one copy of the march.
    for (int ray = scattering.reflects ? 0 : 1; ray < (scattering.refracts ? 2 : 1); ++ray) {
        vec3 origin = surface.position;
        vec3 direction = ray == 0 ? lobes.reflectedDirection : lobes.transmittedDirection;
        vec3 weight = lobes.reflected;
        if (has(featureTransmission) && ray == 1) {
            // The far side reflects as much as the near one, and there a traced ray takes the sky.
            sum += lobes.transmitted * lobes.reflected * skyRadiance(-direction, 0.0);
            float chord = crossSolid(probe, surface, origin, direction);
            weight = lobes.transmitted * (1.0 - lobes.reflected) * exp(-materials[surface.material].absorption * chord);
        }
        sum += weight * probeRadiance(probe, origin, direction, glossy ? surface.roughness : 0.0);
    }
    return sum;
}

#endif
