// Chooses the lights whose shadows a point must test, and adds up what they give it.
#ifndef LIGHT_SUM_GLSL
#define LIGHT_SUM_GLSL

#include "shading/light.glsl"

const uint noLight = ~0U;

// A place in the grids' lists of the lights near a point.
struct LightCursor {
    uint nextGrid;
    uvec2 words;  // of lightCells, still to be read
};

uvec2 wordsNear(uint gridIndex, vec3 position) {
    LightGrid grid = frame.lightGrids[gridIndex];
    uvec3 cell = uvec3(ivec3(floor((position - grid.origin) * grid.cellsPerMetre)));
    if (any(greaterThanEqual(cell, grid.size))) return uvec2(0U);
    uint word = grid.firstCell + cell.x + grid.size.x * (cell.y + grid.size.y * cell.z);
    return uvec2(lightCells[word], lightCells[word + 1U]);
}

// One loop with one exit: NVIDIA's OpenGL driver hangs on a return from within nested ones.
uint nextInReach(inout LightCursor cursor, Receiver receiver) {
    uint found = noLight;
    while (found == noLight && (cursor.words.x < cursor.words.y || cursor.nextGrid < frame.lightGridCount)) {
        if (cursor.words.x < cursor.words.y) {
            uint light = lightCells[cursor.words.x++];
            if (canLight(light, receiver)) found = light;
        } else {
            cursor.words = wordsNear(cursor.nextGrid++, receiver.position);
        }
    }
    return found;
}

float importance(vec3 radiance) {
    return dot(radiance, vec3(0.3, 0.5, 0.2));
}

vec3 unshadowedLights(Receiver receiver) {
    vec3 total = vec3(0.0);
    for (uint grid = 0U; grid < frame.lightGridCount; ++grid) {
        for (uvec2 words = wordsNear(grid, receiver.position); words.x < words.y; ++words.x) {
            if (canLight(lightCells[words.x], receiver)) total += unshadowedRadiance(lightCells[words.x], receiver);
        }
    }
    return total;
}

// One of the lights in reach, in proportion to what it would give. `u` is a random number, and `weight` makes up for the others.
uint pickLight(Receiver receiver, float u, out float weight) {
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

// Under a budget: the strongest lights, strongest first, and after them the first one left out.
float rankedImportance[lightBudget + 1U];
uint rankedLight[lightBudget + 1U];

void rank(uint light, float lightImportance) {
    for (uint i = 0U; i <= lightBudget; ++i) {
        bool stronger = lightImportance > rankedImportance[i];
        float displacedImportance = min(rankedImportance[i], lightImportance);
        uint displaced = stronger ? rankedLight[i] : light;
        rankedImportance[i] = max(rankedImportance[i], lightImportance);
        rankedLight[i] = stronger ? light : rankedLight[i];
        lightImportance = displacedImportance;
        light = displaced;
    }
}

// Returns the sum of all the lights, unshadowed. Unlike a cursor, plain loops keep the lanes of a cell on the same light.
vec3 rankLights(Receiver receiver, bool lit) {
    for (uint i = 0U; i <= lightBudget; ++i) {
        rankedImportance[i] = 0.0;
        rankedLight[i] = noLight;
    }
    vec3 total = vec3(0.0);
    for (uint grid = 0U; lit && grid < frame.lightGridCount; ++grid) {
        for (uvec2 words = wordsNear(grid, receiver.position); words.x < words.y; ++words.x) {
            uint light = lightCells[words.x];
            if (!canLight(light, receiver)) continue;
            vec3 radiance = unshadowedRadiance(light, receiver);
            total += radiance;
            rank(light, importance(radiance));
        }
    }
    return total;
}

uint lowestChosen(uint from) {
    uint lowest = noLight;
    for (uint i = 0U; i < lightBudget; ++i) lowest = min(lowest, rankedLight[i] >= from ? rankedLight[i] : noLight);
    return lowest;
}

struct LightSum {
    uint next;  // the light to test, or noLight; neighbours meet theirs in the same order
    LightCursor cursor;
    vec3 tested;
    vec3 untested;
    vec4 meanVisibility;
};

void advanceLight(inout LightSum sum, Receiver receiver) {
    sum.next = lightBudget == 0U ? nextInReach(sum.cursor, receiver) : lowestChosen(sum.next + 1U);
}

LightSum beginLights(Receiver receiver, bool lit) {
    LightSum sum = LightSum(noLight, LightCursor(lit ? 0U : frame.lightGridCount, uvec2(0U)), vec3(0.0), vec3(0.0), vec4(0.0));
    if (lightBudget != 0U) sum.untested = rankLights(receiver, lit);
    advanceLight(sum, receiver);
    return sum;
}

// Under a budget, a light's test counts for less as it nears the first one left out, so nothing jumps where two lights
// trade places.
void addLight(inout LightSum sum, uint light, vec3 visibility, Receiver receiver) {
    if (lightBudget == 0U) {
        if (maxChannel(visibility) > 0.0) sum.tested += visibility * unshadowedRadiance(light, receiver);
        return;
    }
    const float fadeRange = 0.25;
    vec3 radiance = unshadowedRadiance(light, receiver);
    float cutoff = rankedImportance[lightBudget];
    float trust = cutoff > 0.0 ? clamp((importance(radiance) - cutoff) / (fadeRange * cutoff), 0.0, 1.0) : 1.0;
    sum.tested += trust * visibility * radiance;
    sum.untested -= trust * radiance;
    sum.meanVisibility += (trust + 1e-3) * vec4(visibility, 1.0);
}

// The lights left out get the mean visibility of those tested.
vec3 totalLight(LightSum sum) {
    if (lightBudget == 0U || rankedImportance[lightBudget] == 0.0) return sum.tested;
    return sum.tested + max(sum.untested, 0.0) * sum.meanVisibility.rgb / sum.meanVisibility.a;
}

#endif
