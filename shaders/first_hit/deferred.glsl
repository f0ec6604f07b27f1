// Takes a pixel's first hit from the G-buffer, which holds its triangle or its evaluated material.
#include "first_hit/gbuffer.glsl"
#include "shading/packed_surface.glsl"
#include "trace/hit_point.glsl"

Hit storedHit(Ray ray, uvec2 pixel) {
    uvec2 seen = gbufferWords(pixel);
    return seen.x == noTriangle ? miss : Hit(seen.x, seen.y, barycentricsAlong(ray, seen.x, seen.y));
}

bool hasPackedSurface(uvec2 pixel) {
    return has(featurePackedGBuffer) && holdsSurface(gbufferLastWord(pixel));
}

// Widens `cone` to the surface.
Surface packedSurface(Ray ray, uvec2 pixel, inout Cone cone) {
    float travelled = distanceAtDepth(ray.direction, gbufferDepth(pixel));
    cone.width += cone.spread * travelled;
    uvec3 words = uvec3(gbufferWords(pixel), gbufferLastWord(pixel));
    return unpackSurface(words, ray.origin + travelled * ray.direction, -ray.direction, cone.width);
}
