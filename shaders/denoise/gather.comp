#version 460
// The denoiser's first pass. It measures each signal's noise among the neighbours, blends in the history as far as
// that still agrees with them, and works out how wide a blur is left to do.
#include "vulkan/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

#include "denoise/images.glsl"
#include "denoise/history.glsl"

const int neighbourhood = 2;     // pixels to each side
const float toleratedNoise = 0.012;
const float filledWeight = 0.2;  // of a sample that was filled in, beside a traced one

float tracedShare() {
    return has(featureSparseRays) ? float(bitCount(frame.tracedPixels)) / 4.0 : 1.0;
}

struct Moments {
    vec3 mean;
    vec3 deviation;
    vec3 drift;   // of the mean, since the history, as far as noise cannot explain it
    float cause;  // the mean of the alphas that are not 0
};

// `pastStep` leads from a pixel to its place in the last frame.
void measure(ivec2 pixel, Guide own, ivec2 pastStep, out Moments moments[effectCount]) {
    mat3 sums = mat3(0.0), squares = mat3(0.0), pastSums = mat3(0.0);  // a column for each effect
    mat3x2 causes = mat3x2(0.0);
    vec3 total = vec3(0.0);
    for (int y = -neighbourhood; y <= neighbourhood; ++y) {
        [[unroll]] for (int x = -neighbourhood; x <= neighbourhood; ++x) {
            if (abs(x) + abs(y) == 2 * neighbourhood) continue;  // the corners add time, and no quality
            ivec2 other = pixel + ivec2(x, y);
            vec3 weights = other == pixel ? vec3(1.0) : likeness(own, guideAt(other));
            bool hasPast = has(featureHistory) && isOnScreen(other + pastStep);
            FOR_EACH_SPLIT(effect) {
                vec4 value = signalAt(effect, other);
                if (!isKnown(value)) weights[effect] *= 1e-6;  // not 0, since they may all be unknown
                total[effect] += weights[effect];
                sums[effect] += weights[effect] * value.rgb;
                squares[effect] += weights[effect] * value.rgb * value.rgb;
                pastSums[effect] += weights[effect] * (hasPast ? imageLoad(pastSignalImage, inLayerOf(effect, other + pastStep)).rgb : value.rgb);
                if (value.a > 0.0) causes[effect] += weights[effect] * vec2(value.a, 1.0);
            }
        }
    }
    FOR_EACH_SPLIT(effect) {
        vec3 mean = sums[effect] / total[effect];
        vec3 deviation = sqrt(max(squares[effect] / total[effect] - mean * mean, 0.0));
        vec3 drift = mean - pastSums[effect] / total[effect];
        vec3 chance = deviation / sqrt(total[effect] * tracedShare()) + 0.02 * max(mean, 0.3);
        moments[effect] = Moments(mean, deviation, drift - clamp(drift, -chance, chance), causes[effect].x / max(causes[effect].y, 1e-6));
    }
}

// The radius, in footprints, over which the true signal is smooth. A contact shadow's is next to nothing.
float smoothRadius(uint effect, Guide own, float cause) {
    if (effect != effectReflections) return cause;
    return cause * own.roughness * own.roughness * length(own.fromEye) / footprintAt(own.depth);
}

// Each resampling blurs a history, so what is sharp keeps a short one while it moves. So does a mirror, whose motion is
// only a guess.
float usefulAge(uint effect, float radius, vec2 motion) {
    float whileMoving = clamp(4.0 * radius * radius, effect == effectReflections ? 1.0 : 2.0, oldestAge);
    return mix(oldestAge, whileMoving, min(4.0 * length(motion), 1.0));
}

// Where the light is changing, old frames say little.
float ageUnderDrift(Moments moments) {
    return 1.0 + dot(moments.deviation + 0.01, vec3(0.5)) / max(dot(abs(moments.drift), vec3(1.0)), 1e-6);
}

// The history follows the neighbours' drift, and may not lie outside what they now say.
vec3 correctedHistory(vec3 past, vec3 now, Moments moments) {
    vec3 margin = moments.deviation + 0.03 * max(moments.mean, 0.3);
    return clamp(past + moments.drift, min(max(moments.mean - margin, 0.0), now), max(moments.mean + margin, now));
}

float blurWidth(uint effect, Moments moments, float samples, float radius) {
    float scale = effect == effectReflections ? 0.1 + dot(moments.mean, vec3(1.0 / 3.0)) : 1.0;
    float noise = dot(moments.deviation, vec3(1.0 / 3.0)) / (scale * sqrt(samples));
    const float pixelsPerSigma = 3.5449;  // a Gaussian averages the square of this times sigma
    return min(noise / (toleratedNoise * pixelsPerSigma), 0.35 * radius);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!isOnScreen(pixel)) return;
    Guide own = guideAt(pixel);
    if (!own.hasSignals) {
        FOR_EACH_SPLIT(effect) imageStore(newSignalImage, inLayerOf(effect, pixel), vec4(0.0));
        return;
    }
    vec4 motion = has(featureHistory) ? imageLoad(motionImage, pixel) : vec4(0.0);
    Moments moments[effectCount];
    measure(pixel, own, ivec2(round(motion.xy)), moments);

    float weight = isTraced(pixel) ? 1.0 : filledWeight;
    Reprojection surface = {};
    if (has(featureHistory)) {
        surface = reprojectSurface(pixel, own, motion);
        imageStore(motionImage, pixel, vec4(motion.xyz, min(surface.age + 1.0, oldestAge)));
    }
    FOR_EACH_SPLIT(effect) {
        vec4 signal = signalAt(effect, pixel);
        vec3 value = isKnown(signal) ? signal.rgb : moments[effect].mean;
        float radius = smoothRadius(effect, own, moments[effect].cause);
        vec2 stretch = foreshortening(effect, own);
        float age = 1.0;
        if (has(featureHistory) && filters(effect)) {
            Reprojection found = surface;
            if (effect == effectReflections) found = reprojectReflection(pixel, own, motion, moments[effect].cause);
            age = min(found.age + 1.0, min(usefulAge(effect, radius / max(stretch.x, stretch.y), motion.xy), ageUnderDrift(moments[effect])));
            float pastWeight = (age - 1.0) * mix(filledWeight, 1.0, tracedShare());
            value = mix(correctedHistory(pastSignal(effect, found), value, moments[effect]), value, weight / (weight + pastWeight));
        }
        float width = filters(effect) ? blurWidth(effect, moments[effect], age * tracedShare() / (stretch.x * stretch.y), radius) : 0.0;
        imageStore(newSignalImage, inLayerOf(effect, pixel), vec4(value, isKnown(signal) ? width : unknownSignal.a));
    }
}
