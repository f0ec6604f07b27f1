// Answers "is this light visible" from the shadow atlas.
#ifndef SHADOW_MAPS_GLSL
#define SHADOW_MAPS_GLSL

#include "shading/light.glsl"

// A map's matrix mixes all three coordinates into its depth, and rounds by this share of them.
const float mapRounding = 1.0 / 1048576.0;

uint cubeFace(vec3 direction) {
    vec3 size = abs(direction);
    if (size.x >= max(size.y, size.z)) return direction.x >= 0.0 ? 0U : 1U;
    if (size.y >= size.z) return direction.y >= 0.0 ? 2U : 3U;
    return direction.z >= 0.0 ? 4U : 5U;
}

// The finest cascade that holds the point, its bias and its filter.
uint cascadeAt(uint firstView, vec3 position) {
#ifdef WIDEST_CASCADE_ONLY
    return firstView + cascadeCount - 1U;
#else
    uint view = firstView;
    for (; view < firstView + cascadeCount - 1U; ++view) {
        vec2 fromCenter = abs((shadowViews[view].clipFromWorld * vec4(position, 1.0)).xy);
        if (max(fromCenter.x, fromCenter.y) < 1.0 - 4.0 / shadowViews[view].halfSize) break;
    }
    return view;
#endif
}

// Four bilinear comparisons make a 3x3 tent.
float filterShadow(ShadowView view, vec3 position) {
    vec4 clip = view.clipFromWorld * vec4(position, 1.0);
    float reach = view.halfSize - 1.0;
    vec2 texel = view.center + clamp(clip.xy / clip.w * view.halfSize, -reach, reach);
    vec2 scale = 1.0 / vec2(textureSize(shadowAtlas, 0));
    float sum = 0.0;
    for (int tap = 0; tap < 4; ++tap) {
        sum += textureLod(shadowAtlas, vec3((texel + vec2(tap & 1, tap >> 1) - 0.5) * scale, clip.z / clip.w), 0.0);
    }
    return 0.25 * sum;
}

vec3 visibilityByMap(uint index, Receiver receiver) {
    Light light = lights[index];
    LightShadow maps = lightShadows[index];
    vec3 toLight = vectorToLight(light, receiver.position);
    uint view = isDirectional(light) ? cascadeAt(maps.firstView, receiver.position) : maps.firstView;

    // Lift the point until its own plane stays behind it under the whole filter, which takes more the steeper it is.
    bool cube = maps.viewCount == 6U;
    float depth = cube ? maxChannel(abs(toLight)) : abs(dot(toLight, light.direction));
    float cosine = dot(normalize(toLight), receiver.geometricNormal);
    float texels = 0.3 + 2.0 * sqrt(max(1.0 - cosine * cosine, 0.0));
    float lift = texels * depth * shadowViews[view].texelSize + receiver.offset;
    lift += mapRounding * maxChannel(abs(receiver.position));
    if (cosine < 0.0) lift += receiver.bulge.height;
    vec3 lifted = receiver.position + lift * receiver.geometricNormal;
    if (cube) view += cubeFace(lifted - light.position);
    return vec3(filterShadow(shadowViews[view], lifted));
}

#endif
