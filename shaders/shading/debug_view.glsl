// What the debug views show of a surface. The view is a constant, so none of this is in a shader that shows radiance.
#ifndef DEBUG_VIEW_GLSL
#define DEBUG_VIEW_GLSL

#include "shading/light_sum.glsl"

bool showsFirstSurface() {
    return shows(debugNormals) || shows(debugAlbedo) || shows(debugLightsInRange);
}

bool showsRayWork() {
    return shows(debugShadowRays) || shows(debugBvhSteps);
}

uint lightsInRange(vec3 position) {
    uint count = 0U;
    for (uint grid = 0U; grid < frame.lightGridCount; ++grid) {
        for (uvec2 words = wordsNear(grid, position); words.x < words.y; ++words.x) {
            Light light = lights[lightCells[words.x]];
            vec3 toLight = vectorToLight(light, position);
            if (dot(toLight, toLight) <= light.rangeSquared) ++count;
        }
    }
    return count;
}

vec3 debugColor(Surface surface) {
    if (shows(debugAlbedo)) return surface.baseColor;
    if (shows(debugLightsInRange)) return vec3(lightsInRange(surface.position));
    vec3 encoded = 0.5 * surface.normal + 0.5;
    return encoded * encoded;  // the display takes it for linear
}

#endif
