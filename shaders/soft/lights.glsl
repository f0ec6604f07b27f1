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
    return traceShadow(index, light, receiver, walkEverything);
}

// Where the surface is itself a random sample, `justOne` saves rays that would not lessen the noise.
vec3 softDirectLight(Receiver receiver, bool justOne) {
    LightCursor cursor = LightCursor(0U, uvec2(0U));
    float weight = 1.0;
    uint light = justOne ? pickLight(receiver, randomPoint(choosesLight).x, weight) : nextInReach(cursor, receiver);
    vec3 sum = vec3(0.0);
    for (; light != noLight; light = justOne ? noLight : nextInReach(cursor, receiver)) {
        vec3 visibility = softVisibility(light, receiver);
        if (maxChannel(visibility) > 0.0) sum += visibility * unshadowedRadiance(light, receiver);
    }
    return weight * sum;
}
