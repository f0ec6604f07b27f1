// Whether a box can leave a mark in a view. Each test may say yes in vain, and never says no wrongly.
#include "culling/tile_pyramid.glsl"

// In world space, and along its instance's axes.
struct OrientedBox {
    vec3 center;
    mat3 halfAxes;
};

// The rasterizer moves a corner by up to a sixteenth of a pixel, and rounds a little besides.
const float snapping = 0.1;

bool isInReach(OrientedBox box, CullView view) {
    vec3 halfExtent = abs(box.halfAxes[0]) + abs(box.halfAxes[1]) + abs(box.halfAxes[2]);
    return length(max(abs(box.center - view.reachCenter) - halfExtent, 0.0)) <= view.reachRadius;
}

// Depth is reversed, so the pyramid holds the farthest, and a greater depth is nearer.
bool isHidden(uvec2 first, uvec2 last, float nearest, uvec2 size, uint viewIndex) {
    const uint mostTexelsAcross = 8U;
    uint start = 0U;
    if (arguments.tilePyramids != 0U) {
        start = viewIndex * tilePyramidTexels;
        first >>= tileShift(size.x);
        last >>= tileShift(size.x);
        size = reducedTile(size.x);
    }
    uvec2 span = (last - first) / (mostTexelsAcross - 1U);
    uint level = max(findMSB(max(span.x, span.y)), 0);
    first >>= level + 1U;
    last >>= level + 1U;
    float farthest = noRange;
    for (uint y = first.y; y <= last.y; ++y) {
        for (uint x = first.x; x <= last.x; ++x) {
            farthest = min(farthest, Writablefloat(arguments.pyramid).at[start + pyramidIndex(size, level, uvec2(x, y))]);
        }
    }
    return nearest * 1.0001 < farthest;
}

bool mayShow(OrientedBox box, CullView view, uint viewIndex, bool testsDepth) {
    if (!isInReach(box, view)) return false;
    vec4 center = view.clipFromWorld * vec4(box.center, 1.0);
    mat3x4 halfAxes = mat3x4(view.clipFromWorld) * box.halfAxes;

    vec4 mostInside = vec4(-noRange);  // of the four sides
    float mostPastNearPlane = -noRange;
    bool hasOutline = true;  // on screen, which it lacks if part of it is clipped or behind the eye
    vec3 low = vec3(noRange), high = vec3(-noRange);
    for (uint i = 0U; i < 8U; ++i) {
        vec4 corner = center + halfAxes * (2.0 * vec3(i & 1U, i >> 1 & 1U, i >> 2) - 1.0);
        mostInside = max(mostInside, corner.w + vec4(corner.xy, -corner.xy));
        mostPastNearPlane = max(mostPastNearPlane, corner.w - corner.z);
        hasOutline = hasOutline && corner.w > max(corner.z, 0.0);
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    if (any(lessThan(mostInside, vec4(0.0))) || mostPastNearPlane < 0.0) return false;
    if (!hasOutline) return true;

    // The pixels whose centres its outline holds. A cluster that is small or thin enough falls between them.
    vec2 first = max(ceil((0.5 * low.xy + 0.5) * view.size - 0.5 - snapping), 0.0);
    vec2 last = min(floor((0.5 * high.xy + 0.5) * view.size - 0.5 + snapping), view.size - 1.0);
    if (any(greaterThan(first, last))) return false;
    return !testsDepth || !isHidden(uvec2(first), uvec2(last), high.z, uvec2(view.size), viewIndex);
}
