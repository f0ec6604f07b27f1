// One sample of the lights at a point, with penumbrae.
#include "shading/light_sum.glsl"
#include "shadows/light_size.glsl"
#include "shadows/rays.glsl"
#include "soft/random.glsl"

// Uniform over the part of the light that is above the horizon. Its centre is, so most points are too.
Light pointAboveHorizon(uint index, Receiver receiver) {
    const uint attempts = 16U;
    for (uint attempt = 0U; attempt < attempts; ++attempt) {
        Light point = pointOfLight(lights[index], receiver.position, randomPoint(choosesPointOnLight + index, attempt));
        if (isAboveHorizon(vectorToLight(point, receiver.position), receiver)) return point;
    }
    return lights[index];
}

vec3 softVisibility(uint index, Receiver receiver) {
    Light light = lights[index];
    if (isSoft(softShadows) && light.radius > 0.0) {
        if (isInsideLight(light, receiver.position)) return vec3(1.0);
        light = pointAboveHorizon(index, receiver);
    }
    countRays(rayShadow, 1U);
    return traceShadow(light, receiver, traceEverything);
}

// One of the lights in reach, in proportion to what it would give. `weight` makes up for the others.
uint pickLight(Receiver receiver, out float weight) {
    float u = randomPoint(choosesLight).x;
    uint picked = noLight;
    float pickedImportance = 1.0, total = 0.0;
    LightCursor cursor = LightCursor(0U, uvec2(0U));
    for (uint light = nextInReach(cursor, receiver); light != noLight; light = nextInReach(cursor, receiver)) {
        float own = importance(unshadowedRadiance(light, receiver));
        if (own <= 0.0) continue;
        total += own;
        float chance = own / total;
        if (u < chance || picked == noLight) {
            picked = light;
            pickedImportance = own;
            u /= chance;  // uniform again, for the next light
        } else {
            u = (u - chance) / max(1.0 - chance, 1e-7);
        }
    }
    weight = total / pickedImportance;
    return picked;
}

// Where the surface is itself a random sample, `justOne` saves rays that would not lessen the noise.
vec3 softDirectLight(Receiver receiver, bool justOne) {
    LightCursor cursor = LightCursor(0U, uvec2(0U));
    float weight = 1.0;
    uint light = justOne ? pickLight(receiver, weight) : nextInReach(cursor, receiver);
    vec3 sum = vec3(0.0);
    for (; light != noLight; light = justOne ? noLight : nextInReach(cursor, receiver)) {
        vec3 visibility = softVisibility(light, receiver);
        if (maxChannel(visibility) > 0.0) sum += visibility * unshadowedRadiance(light, receiver);
    }
    return weight * sum;
}
