#version 460
// Marches each reflection over a pyramid of the nearest depths, and takes the colour of the pixel that it meets. A ray
// that leaves the picture, or passes behind something, keeps what the probe showed.
#include "vulkan/bindings.glsl"

layout(local_size_x = tileSide, local_size_y = tileSide) in;

#include "culling/pyramid.glsl"
#include "signals/sparse.glsl"

layout(push_constant) uniform Band {
    uvec2 bandCorner;
    uvec2 pyramid;
};

const uint mostSteps = 96U;

// A ray on screen, from 0 to 1. `z` is what is linear there: one over the view depth, or that depth in a parallel view.
struct ScreenRay {
    vec3 start;  // x and y in pixels, whose corners are whole numbers
    vec3 delta;
};

// It is its own inverse.
float screenZ(float depth) {
    return frame.orthographic != 0U ? depth : 1.0 / depth;
}

vec3 onScreen(vec3 fromEye) {
    float depth = dot(fromEye, frame.forward);
    vec2 across = vec2(dot(fromEye, frame.right), dot(fromEye, frame.down)) / (length(frame.right) * footprintAt(depth));
    return vec3(across - frame.firstPixel + 0.5, screenZ(depth));
}

ScreenRay screenRayOf(Guide own, vec3 direction) {
    float reach = 100.0 * max(abs(own.depth), footprintAt(own.depth) * float(frame.size.y));
    float closing = -dot(direction, frame.forward);
    if (closing > 0.0) reach = min(reach, 0.99 * (own.depth - frame.nearPlane) / closing);
    vec3 start = onScreen(own.fromEye);
    return ScreenRay(start, onScreen(own.fromEye + reach * direction) - start);
}

// Level 0 is the picture itself.
float nearestIn(uint level, ivec2 cell) {
    return level == 0U ? depthAt(cell) : pyramidTexel(pyramid, frame.size, level - 1U, uvec2(cell));
}

// The picture shows only the front of things, so they are taken to be a few pixels thick. One that faces away from
// the ray cannot be what it meets, which keeps a ray from meeting the surface that it left.
bool meets(ivec2 pixel, vec3 direction, float nearerEnd) {
    Guide seen = guideAt(pixel);
    float slant = seen.hasSignals ? 1.0 / max(abs(dot(seen.geometricNormal, normalize(seen.fromEye))), 0.1) : 1.0;
    float thickness = footprintAt(seen.depth) * (0.01 * float(frame.size.y) + 2.0 * slant);
    return nearerEnd <= seen.depth + thickness && (!seen.hasSignals || dot(seen.geometricNormal, direction) < 0.0);
}

// Returns where along the ray it meets a pixel, or -1.
float march(ScreenRay ray, vec3 direction) {
    float perPixel = 1.0 / max(max(abs(ray.delta.x), abs(ray.delta.y)), 1e-6);
    vec2 inverseDelta = 1.0 / mix(ray.delta.xy, vec2(1e-20), equal(ray.delta.xy, vec2(0.0)));
    float along = perPixel;
    uint level = 0U;
    for (uint i = 0U; i < mostSteps && along < 1.0; ++i) {
        vec3 entry = ray.start + along * ray.delta;
        ivec2 pixel = ivec2(floor(entry.xy));
        if (!isOnScreen(pixel)) break;
        ivec2 cell = pixel >> level;
        vec2 exits = (vec2(cell + ivec2(greaterThan(inverseDelta, vec2(0.0))) << level) - ray.start.xy) * inverseDelta;
        float exit = min(max(min(exits.x, exits.y), along) + 0.01 * perPixel, 1.0);
        vec2 depths = vec2(screenZ(entry.z), screenZ(ray.start.z + exit * ray.delta.z));
        float nearest = nearestIn(level, cell);
        if (max(depths.x, depths.y) < nearest) {
            // Going up only at the end of a larger cell saves coming straight down again.
            bool leavesParent = ivec2(floor(ray.start.xy + exit * ray.delta.xy)) >> level + 1U != cell >> 1;
            if (leavesParent) level = min(level + 1U, pyramidLevels(frame.size));
            along = exit;
        } else if (level > 0U) {
            if (depths.x < nearest) along = max(along, (screenZ(nearest) - ray.start.z) / ray.delta.z);
            --level;
        } else if (meets(pixel, direction, min(depths.x, depths.y))) {
            return along;
        } else {
            along = exit + 0.002 * float(frame.size.y) * perPixel;  // behind something, where the pyramid is no help
        }
    }
    return -1.0;
}

vec3 probeAt(ivec2 pixel) {
    return unpackRadiance(imageLoad(screenRayImage, pixel).y);
}

vec4 reflectionAt(ivec2 pixel, Guide own) {
    const float fadedBorder = 0.04;  // of the picture's height, which hides the seam to the probe
    vec3 direction = unpackDirection(imageLoad(screenRayImage, pixel).x, 16);
    ScreenRay ray = screenRayOf(own, direction);
    float along = march(ray, direction);
    if (along < 0.0) return vec4(probeAt(pixel), 1.0);

    vec3 end = ray.start + along * ray.delta;
    ivec2 met = ivec2(end.xy);
    vec3 seen = composed(met, termsAt(met), guideAt(met).reflects ? probeAt(met) : vec3(0.0));
    vec2 margins = min(end.xy, vec2(frame.size) - end.xy) / (fadedBorder * float(frame.size.y));
    float travelled = distance(fromEyeAt(end.xy - 0.5, screenZ(end.z)), own.fromEye);
    return vec4(mix(probeAt(pixel), seen, min(min(margins.x, margins.y), 1.0)), travelled / (travelled + length(own.fromEye)));
}

void main() {
    ivec2 pixel = ivec2(beginSparsePixel(bandCorner, gl_GlobalInvocationID.xy));
    Guide own = guideAt(pixel);
    if (!own.hasSignals || (own.reflects && fillIn(pixel, own, 1U << effectReflections) != 0U)) return;
    imageStore(signalImage, inLayerOf(effectReflections, pixel), own.reflects ? min(reflectionAt(pixel, own), 65000.0) : vec4(0.0));
}
