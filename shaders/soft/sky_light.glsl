// One sample of the sky's diffuse light, where nearby things hide part of it.
#include "sampling/cosine.glsl"
#include "shading/sky.glsl"
#include "soft/random.glsl"
#include "trace/counters.glsl"
#include "trace/ray.glsl"

#define SkyTable floatArray
#define skyTableEntry(table, index) table.at[index]
#include "sampling/sky.glsl"

#define skyTable floatArray(addresses.skyDistribution)

// A blurrier look at the sky would spread the sun beyond where the table expects it.
const float skyTexelAngle = 2.0 / float(skyTableSide);

// A lobe would rarely find a sun by itself, so then a second ray aims at the sky. The two share their directions by
// the balance heuristic of multiple importance sampling.
bool skyHasSun() {
    return addresses.skyDistribution != uvec2(0U);
}

// What a white Lambert surface returns.
vec3 occludedSkyLight(Surface surface) {
    vec3 sum = vec3(0.0);
    for (uint ray = 0U; ray < (skyHasSun() ? 2U : 1U); ++ray) {
        vec3 direction = ray == 0U ? basisAround(surface.normal) * sampleCosine(randomPoint(choosesCosine))
                                   : sampleSky(skyTable, randomPoint(choosesSkyToGather));
        float density = cosineDensity(dot(direction, surface.normal));
        vec3 radiance = skyRadiance(direction, skyTexelAngle);
        if (density == 0.0 || maxChannel(radiance) == 0.0) continue;
        if (skyHasSun()) radiance *= density / (density + skyDensity(skyTable, direction));

        // A surface does not hide the sky from itself, however its normal map tilts it.
        vec3 origin = surface.position + surface.offset * surface.geometricNormal;
        countRays(rayShadow, 1U);
        sum += radiance * transmittance(Ray(origin, keepOnSide(direction, surface.geometricNormal), frame.occlusionRadius), walkEverything);
    }
    return sum;
}

vec3 softDiffuseSkyAndEmission(Surface surface, Lobes lobes) {
    bool occludes = isSoft(softOcclusion) && frame.occlusionRadius > 0.0 && maxChannel(lobes.diffuse) > 0.0;
    if (!occludes) return diffuseSkyAndEmission(surface, lobes);
    return surface.emission + surface.occlusion * lobes.diffuse * occludedSkyLight(surface);
}
