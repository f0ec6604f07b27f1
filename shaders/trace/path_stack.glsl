// The paths that wait their turn.
#include "trace/path_step.glsl"

struct PackedPath {
    vec3 origin;
    vec3 direction;
    vec3 weight;
    Cone cone;
    uvec2 media;
    uint counts;
};

// A path splits once at most, so two can wait.
uint pendingCount;

#ifdef TILE_INPUTS
// A phone shades in a fragment shader, where an array would leave its registers for slow memory.
PackedPath topPath, lowerPath;

// Where none does, the lower one takes no registers.
bool pathsSplit() {
    return has(featureTransmission | featureBlend);
}

void pushPacked(PackedPath path) {
    if (pendingCount++ > 0U && pathsSplit()) lowerPath = topPath;
    topPath = path;
}

PackedPath popPacked() {
    PackedPath path = topPath;
    if (--pendingCount > 0U && pathsSplit()) topPath = lowerPath;
    return path;
}
#else
// A desktop GPU gains by just that: few pixels bounce, and the registers let more warps run.
PackedPath pendingPaths[2];

void pushPacked(PackedPath path) {
    pendingPaths[pendingCount++] = path;
}

PackedPath popPacked() {
    return pendingPaths[--pendingCount];
}
#endif

void pushPath(Path path) {
    uint counts = path.bounces | path.layers << 8 | uint(path.hasSplit) << 16 | uint(path.blurred) << 17;
    pushPacked(PackedPath(path.origin, path.direction, path.weight, path.cone, packMedia(path.media), counts));
}

Path popPath() {
    PackedPath path = popPacked();
    return Path(path.origin, path.direction, path.weight, path.cone, unpackMedia(path.media), path.counts & 255U,
                path.counts >> 8 & 255U, (path.counts >> 16 & 1U) != 0U, has(featureGloss) && path.counts >> 17 != 0U);
}
