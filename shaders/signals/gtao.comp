#version 460
// Occlusion from the picture's depths (Jimenez et al., "Practical Realtime Strategies for Accurate Indirect Occlusion",
// 2016): in a few slices through the line of sight, find the horizon on each side, and integrate the sky between them.
#include "vulkan/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

#include "signals/sparse.glsl"

layout(push_constant) uniform Band {
    uvec2 bandCorner;
};

const uint slices = 2U;
const uint stepsPerSide = 8U;
const float widestSearch = 0.4;  // as a share of the picture's height
const float pi = 3.14159265;

// The cosine-weighted sky from the line of sight out to a horizon. Both angles are from that line.
float skyUpTo(float horizon, float normalAngle) {
    return 0.25 * (cos(normalAngle) + 2.0 * horizon * sin(normalAngle) - cos(2.0 * horizon - normalAngle));
}

// The cosine of the highest horizon along a line on screen, or `lowest`. Steps lengthen, since what is near counts most.
float findHorizon(ivec2 pixel, Guide own, vec3 toViewer, vec2 line, float lowest, float jitter) {
    float highest = lowest;
    for (uint i = 0U; i < stepsPerSide; ++i) {
        float along = (float(i) + jitter) / float(stepsPerSide);
        ivec2 other = pixel + ivec2(round(line * along * along + normalize(line) * 1.5));
        if (!isOnScreen(other)) break;
        float depth = depthAt(other);
        if (depth == skyDepth) continue;
        vec3 apart = fromEyeAt(vec2(other), depth) - own.fromEye;
        float range = length(apart);
        // A pixel's centre lies beside the slice, so even the surface's own plane could seem to rise above it.
        bool rises = dot(apart, own.geometricNormal) > 0.04 * range;
        if (rises && range < frame.occlusionRadius) highest = max(highest, dot(apart, toViewer) / range);
    }
    return highest;
}

float openSky(ivec2 pixel, Guide own, float radius) {
    vec3 toViewer = frame.orthographic != 0U ? -frame.forward : -normalize(own.fromEye);
    vec2 noise = blueNoise(noiseForOcclusion);
    vec2 sums = vec2(0.0);  // of the open sky and of all of it, whose ratio has less noise than either
    for (uint slice = 0U; slice < slices; ++slice) {
        float turn = pi * (float(slice) + noise.x) / float(slices);
        vec2 line = vec2(cos(turn), sin(turn));
        vec3 axis = normalize(cross(normalize(line.x * frame.right + line.y * frame.down), toViewer));
        vec3 sideways = cross(toViewer, axis);
        vec2 normal = vec2(max(dot(own.geometricNormal, toViewer), 1e-3), dot(own.geometricNormal, sideways));
        for (float side = -1.0; side <= 1.0; side += 2.0) {
            float normalAngle = atan(side * normal.y, normal.x);
            float ground = normalAngle + 0.5 * pi;
            float horizon = acos(clamp(findHorizon(pixel, own, toViewer, side * radius * line, cos(ground), noise.y), -1.0, 1.0));
            sums += length(normal) * vec2(skyUpTo(horizon, normalAngle), skyUpTo(ground, normalAngle));
        }
    }
    return clamp(sums.x / max(sums.y, 1e-6), 0.0, 1.0);
}

void main() {
    ivec2 pixel = ivec2(beginSparsePixel(bandCorner, gl_GlobalInvocationID.xy));
    Guide own = guideAt(pixel);
    if (!own.hasSignals || fillIn(pixel, own, 1U << effectOcclusion) != 0U) return;
    float radius = min(frame.occlusionRadius / footprintAt(own.depth), widestSearch * float(frame.size.y));
    float open = radius > 0.0 ? openSky(pixel, own, radius) : 1.0;
    imageStore(signalImage, inLayerOf(effectOcclusion, pixel), vec4(vec3(open), 0.1 * radius + 2.0));
}
