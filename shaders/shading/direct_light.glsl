// Sums the lights at a point. All lanes of a subgroup call this together, whether or not they have a point to light:
// they then work through the lights in step, and idle lanes help to trace the others' shadows.
#ifndef DIRECT_LIGHT_GLSL
#define DIRECT_LIGHT_GLSL

#include "shading/lanes.glsl"
#include "shading/light.glsl"

// The technique supplies these. Lanes pass the same light; only a lane that `asks` gets an answer.
void prepareShadows(Receiver receiver, bool lit);
vec3 lightVisibility(uint light, Receiver receiver, bool asks);

const uint noLight = ~0U;

// The words of lightCells that list the lights near a point.
uvec2 lightsNear(uint gridIndex, vec3 position) {
    LightGrid grid = frame.lightGrids[gridIndex];
    uvec3 cell = uvec3(ivec3(floor((position - grid.origin) * grid.cellsPerMetre)));
    if (any(greaterThanEqual(cell, grid.size))) return uvec2(0U);
    uint word = grid.firstCell + cell.x + grid.size.x * (cell.y + grid.size.y * cell.z);
    return uvec2(lightCells[word], lightCells[word + 1U]);
}

uint nextLight(inout uvec2 words, Receiver receiver) {
    while (words.x < words.y) {
        uint light = lightCells[words.x++];
        if (canLight(light, receiver)) return light;
    }
    return noLight;
}

vec3 everyLight(Receiver receiver, bool lit) {
    vec3 sum = vec3(0.0);
    for (uint grid = 0U; grid < frame.lightGridCount; ++grid) {
        uvec2 words = lit ? lightsNear(grid, receiver.position) : uvec2(0U);
        uint mine = nextLight(words, receiver);
        for (uint light = lowestOfLanes(mine); light != noLight; light = lowestOfLanes(mine)) {
            vec3 visibility = lightVisibility(light, receiver, mine == light);
            if (mine != light) continue;
            if (maxChannel(visibility) > 0.0) sum += visibility * unshadowedRadiance(light, receiver);
            mine = nextLight(words, receiver);
        }
    }
    return sum;
}

float importance(vec3 radiance) {
    return dot(radiance, vec3(0.3, 0.5, 0.2));
}

// The strongest lights, strongest first, and after them the first one left out.
float rankedImportance[lightBudget + 1U];
uint rankedLight[lightBudget + 1U];

// Returns the sum of all the lights, unshadowed.
vec3 rankLights(Receiver receiver, bool lit) {
    vec3 total = vec3(0.0);
    for (uint i = 0U; i <= lightBudget; ++i) {
        rankedImportance[i] = 0.0;
        rankedLight[i] = noLight;
    }
    for (uint grid = 0U; lit && grid < frame.lightGridCount; ++grid) {
        uvec2 words = lightsNear(grid, receiver.position);
        for (uint light = nextLight(words, receiver); light != noLight; light = nextLight(words, receiver)) {
            vec3 radiance = unshadowedRadiance(light, receiver);
            total += radiance;
            float carriedImportance = importance(radiance);
            uint carried = light;
            for (uint i = 0U; i <= lightBudget; ++i) {
                bool stronger = carriedImportance > rankedImportance[i];
                float displacedImportance = stronger ? rankedImportance[i] : carriedImportance;
                uint displaced = stronger ? rankedLight[i] : carried;
                rankedImportance[i] = max(rankedImportance[i], carriedImportance);
                rankedLight[i] = stronger ? carried : rankedLight[i];
                carriedImportance = displacedImportance;
                carried = displaced;
            }
        }
    }
    return total;
}

uint lowestChosen(uint from) {
    uint lowest = noLight;
    for (uint i = 0U; i < lightBudget; ++i) lowest = min(lowest, rankedLight[i] >= from ? rankedLight[i] : noLight);
    return lowest;
}

// Tests the strongest lights and gives the rest their mean visibility. A light's test counts for less as it nears the
// first one left out, so nothing jumps where two lights trade places.
vec3 budgetedLights(Receiver receiver, bool lit) {
    const float fadeRange = 0.25;
    vec3 untested = rankLights(receiver, lit);
    float cutoff = rankedImportance[lightBudget];
    vec3 tested = vec3(0.0);
    vec4 meanVisibility = vec4(0.0);
    uint mine = lowestChosen(0U);
    for (uint light = lowestOfLanes(mine); light != noLight; light = lowestOfLanes(mine)) {
        vec3 visibility = lightVisibility(light, receiver, mine == light);
        if (mine != light) continue;
        vec3 radiance = unshadowedRadiance(light, receiver);
        float lead = max(importance(radiance) - cutoff, 0.0);
        float trust = cutoff > 0.0 ? min(lead / (fadeRange * cutoff), 1.0) : 1.0;
        tested += trust * visibility * radiance;
        untested -= trust * radiance;
        meanVisibility += (trust + 1e-3) * vec4(visibility, 1.0);
        mine = lowestChosen(light + 1U);
    }
    return cutoff > 0.0 ? tested + max(untested, 0.0) * meanVisibility.rgb / meanVisibility.a : tested;
}

vec3 directLight(Receiver receiver, bool lit) {
    prepareShadows(receiver, lit);
    return lightBudget == 0U ? everyLight(receiver, lit) : budgetedLights(receiver, lit);
}

#endif
