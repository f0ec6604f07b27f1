// Answers "is this light visible" from the shadow atlas.
#ifndef SHADOW_MAPS_GLSL
#define SHADOW_MAPS_GLSL

#include "shading/light.glsl"

// A map's matrix mixes all three coordinates into its depth, and rounds by this share of them.
const float mapRounding = 1.0 / 1048576.0;
const float grazingCosine = 0.3;

// The other maps follow the camera, and what a probe shows must not.
bool readsProbesMaps() {
#ifdef CUBE_FACES
    return true;
#else
    return has(featureOffScreen);
#endif
}

uint cubeFace(vec3 direction) {
    vec3 size = abs(direction);
    if (size.x >= max(size.y, size.z)) return direction.x >= 0.0 ? 0U : 1U;
    if (size.y >= size.z) return direction.y >= 0.0 ? 2U : 3U;
    return direction.z >= 0.0 ? 4U : 5U;
}

// The finest cascade that holds the point, its bias and its filter. One that is not in use has no size, and holds none.
uint cascadeAt(LightShadow maps, vec3 position) {
    uint widest = maps.firstView + maps.viewCount - 1U;
    if (readsProbesMaps()) return widest;
    uint view = maps.firstView;
    for (; view < widest; ++view) {
        vec2 fromCenter = abs((shadowViews[view].clipFromWorld * vec4(position, 1.0)).xy);
        if ((1.0 - max(fromCenter.x, fromCenter.y)) * shadowViews[view].halfSize > 4.0) break;
    }
    return view;
}

// A point or spot light's maps for the camera are followed by as many for probes.
uint faceAt(LightShadow maps, vec3 fromLight) {
    uint view = maps.firstView + (maps.viewCount == 6U ? cubeFace(fromLight) : 0U);
    return view + (readsProbesMaps() ? maps.viewCount : 0U);
}

// A point's place in the atlas, in texels, and its depth. It stays a texel within the map.
vec3 placeInMap(ShadowView view, vec3 position) {
    vec4 clip = view.clipFromWorld * vec4(position, 1.0);
    float reach = view.halfSize - 1.0;
    return vec3(view.center + clamp(clip.xy / clip.w * view.halfSize, -reach, reach), clip.z / clip.w);
}

float compareAt(vec2 texel, float depth) {
    return textureLod(shadowAtlas, vec3(texel / vec2(textureSize(shadowAtlas, 0)), depth), 0.0);
}

// Four bilinear comparisons make a 3x3 tent.
float filterShadow(ShadowView view, vec3 position) {
    vec3 place = placeInMap(view, position);
    float sum = 0.0;
    for (int tap = 0; tap < 4; ++tap) sum += compareAt(place.xy + vec2(tap & 1, tap >> 1) - 0.5, place.z);
    return 0.25 * sum;
}

#ifndef OPENGL
#include "shadows/pcss.glsl"
#endif

vec3 visibilityByMap(uint index, Receiver receiver) {
    Light light = lights[index];
    LightShadow maps = lightShadows[index];
    vec3 toLight = vectorToLight(light, receiver.position);
    float cosine = dot(normalize(toLight), receiver.geometricNormal);
    float height = receiver.offset + mapRounding * maxChannel(abs(receiver.position));
    if (cosine < 0.0) height += receiver.bulge.height;
    vec3 point = receiver.position + height * receiver.geometricNormal;

    uint view = isDirectional(light) ? cascadeAt(maps, point) : faceAt(maps, point - light.position);
    ShadowView map = shadowViews[view];
    if (map.halfSize == 0.0) {
        // The height may have taken the point off screen, and into a face that was skipped.
        if (!isDirectional(light)) view = faceAt(maps, -toLight);
        map = shadowViews[view];
        if (map.halfSize == 0.0) return vec3(1.0);
    }

    // Raise the point until its own plane stays behind it under the whole filter, which takes more the steeper it is.
    float depth = (map.clipFromWorld * vec4(point, 1.0)).w;
    float rise = (0.3 + 2.0 * sqrt(max(1.0 - cosine * cosine, 0.0))) * depth * map.texelSize + lodClearance(depth * map.texelSize);
    // Sliding towards the light does that without shifting the shadow. Under a grazing light, though, it would go far
    // enough to pass through walls, so there the normal makes up the rest.
    float slide = rise / max(cosine, grazingCosine);
    if (!isDirectional(light)) slide = min(slide, 0.5 * depth);
    point += slide * normalize(toLight) + (rise - slide * max(cosine, 0.0)) * receiver.geometricNormal;
#ifndef OPENGL
    if (shadowFilter == shadowFilterHard) {
        vec3 place = placeInMap(map, point);
        return vec3(compareAt(floor(place.xy) + 0.5, place.z));
    }
    // What a probe shows is too small for a penumbra to be worth its taps.
    if (shadowFilter == shadowFilterPcss && !readsProbesMaps()) return vec3(softShadow(light, maps, view, point, receiver));
#endif
    return vec3(filterShadow(map, point));
}

#endif
