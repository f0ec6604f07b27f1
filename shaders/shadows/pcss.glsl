// Percentage-closer soft shadows (Fernando, 2005): find how far the blockers are, and filter over the penumbra that
// they would cast.
#include "sampling/basis.glsl"
#include "sampling/blue_noise.glsl"

const uint searchTaps = 12U;
const uint penumbraTaps = 20U;
const float widestPenumbra = 32.0;  // in texels. Beyond it, so few taps would be mere noise.

// A disc that faces the light, sheared to lie in the receiver's plane, so that the plane does not shadow itself.
struct Kernel {
    vec3 center;
    mat2x3 axes;
};

Kernel kernelAt(vec3 point, vec3 toLight, vec3 normal) {
    const float steepestSlope = 6.0;
    float turn = 2.0 * pi * (blueNoise(noiseForLight).x - 0.5);
    mat2x3 axes = mat2x3(basisAround(toLight)) * mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    vec2 slopes = -(normal * axes) / max(dot(normal, toLight), 1.0 / steepestSlope);
    return Kernel(point, axes + outerProduct(toLight, slopes));
}

// Vogel's spiral covers a disc evenly with any number of taps. A tap may lie in another face of the light's cube.
vec3 tapOf(Kernel kernel, float radius, uint tap, uint taps, Light light, LightShadow maps, uint view) {
    const float goldenAngle = 2.39996323;
    vec2 offset = sqrt((float(tap) + 0.5) / float(taps)) * vec2(cos(goldenAngle * float(tap)), sin(goldenAngle * float(tap)));
    vec3 point = kernel.center + kernel.axes * (radius * offset);
    if (!isDirectional(light)) {
        uint face = faceAt(maps, point - light.position);
        if (shadowViews[face].halfSize > 0.0) view = face;
    }
    return placeInMap(shadowViews[view], point);
}

float softShadow(Light light, LightShadow maps, uint view, vec3 point, Receiver receiver) {
    ShadowView map = shadowViews[view];
    float texel = (map.clipFromWorld * vec4(point, 1.0)).w * map.texelSize;
    Kernel kernel = kernelAt(point, normalize(vectorToLight(light, point)), receiver.geometricNormal);

    // A penumbra's radius is the light's times the blocker's distance from the point. For a light that is not
    // directional, that distance counts in multiples of the blocker's own from the light.
    float depthPerMetre = length(transpose(map.clipFromWorld)[2].xyz);
    float farthestBlocker = isDirectional(light) ? (1.0 - placeInMap(map, point).z) / depthPerMetre : 2.0;
    float searched = min(light.radius * farthestBlocker, widestPenumbra * texel);
    if (searched < texel) return filterShadow(map, point);

    vec2 gaps = vec2(0.0);  // the sum and the count
    for (uint tap = 0U; tap <= searchTaps; ++tap) {
        // The last is the point itself, since a thin blocker can slip between the others.
        float radius = tap < searchTaps ? searched : 0.0;
        vec3 place = tapOf(kernel, radius, tap, searchTaps, light, maps, view);
        float stored = texelFetch(shadowDepths, ivec2(place.xy), 0).x;
        float gap = isDirectional(light) ? (stored - place.z) / depthPerMetre : stored / place.z - 1.0;
        // A blocker counts only if its penumbra reaches this far.
        float tapRadius = radius * sqrt((float(tap) + 0.5) / float(searchTaps));
        if (gap > 0.0 && light.radius * gap > 0.5 * tapRadius) gaps += vec2(gap, 1.0);
    }
    float radius = gaps.y > 0.0 ? min(light.radius * gaps.x / gaps.y, widestPenumbra * texel) : 0.0;
    if (radius < texel) return filterShadow(map, point);

    float sum = 0.0;
    for (uint tap = 0U; tap < penumbraTaps; ++tap) {
        vec3 place = tapOf(kernel, radius, tap, penumbraTaps, light, maps, view);
        sum += compareAt(place.xy, place.z);
    }
    return sum / float(penumbraTaps);
}
