// A ray against a box, and against a triangle. Neither lets a ray slip through a crack.
#ifndef INTERSECT_GLSL
#define INTERSECT_GLSL

#include "trace/ray.glsl"

// Turns a coordinate into a distance along the ray by one multiply-add.
struct Slabs {
    vec3 scale;
    vec3 bias;
};

Slabs slabsOf(vec3 origin, vec3 direction) {
    vec3 scale = 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
    // A GPU's min and max skip NaN, so a broken ray would enter every box, the empty ones too. It must enter none.
    float magnitude = dot(abs(origin) + abs(direction), vec3(1.0));
    return magnitude < farAway ? Slabs(scale, -origin * scale) : Slabs(vec3(1.0), vec3(-farAway));
}

// The builder pads boxes for the rounding of their own coordinates; the factor on `exit` covers that of the distance.
bool entersBox(Slabs slabs, vec3 center, vec3 halfExtent, float reach, out float entry) {
    vec3 middle = fma(center, slabs.scale, slabs.bias);
    vec3 near = fma(-halfExtent, abs(slabs.scale), middle);
    vec3 far = fma(halfExtent, abs(slabs.scale), middle);
    entry = max(max(near.x, near.y), max(near.z, 0.0));
    float exit = min(min(far.x, far.y), min(far.z, reach));
    return entry <= exit * 1.000001;
}

// Two axes across the ray. Seen along it, the ray is the origin and a hit is a question in the plane.
struct RayPlane {
    vec3 x;
    vec3 y;
};

RayPlane planeOf(vec3 direction) {
    vec3 x = abs(direction.x) > abs(direction.z) ? vec3(-direction.y, direction.x, 0.0) : vec3(0.0, -direction.z, direction.y);
    return RayPlane(x, cross(direction, x));
}

vec2 project(RayPlane plane, vec3 v) {
    precise vec2 projected = vec2(fma(v.x, plane.x.x, fma(v.y, plane.x.y, v.z * plane.x.z)),
                                  fma(v.x, plane.y.x, fma(v.y, plane.y.y, v.z * plane.y.z)));
    return projected;
}

// Unfused, so that the two triangles at an edge get exactly opposite values (Woop, Benthin and Wald, 2013).
float edgeFunction(vec2 from, vec2 to) {
    precise float area = from.x * to.y - from.y * to.x;
    return area;
}

// Of the two triangles at an edge, one runs along it upwards or rightwards, as in a rasterizer's top-left rule.
bool ownsEdge(vec2 along) {
    return along.y > 0.0 || (along.y == 0.0 && along.x > 0.0);
}

struct Crossing {
    float distance;
    vec2 barycentrics;
    bool front;
    bool ceded;  // it is exactly on an edge, which the triangle across that edge owns
};

bool crosses(Ray ray, RayPlane plane, BvhTriangle triangle, out Crossing crossing) {
    precise vec3 a = triangle.a - ray.origin, b = triangle.b - ray.origin, c = triangle.c - ray.origin;
    vec2 pa = project(plane, a), pb = project(plane, b), pc = project(plane, c);
    vec3 weights = vec3(edgeFunction(pb, pc), edgeFunction(pc, pa), edgeFunction(pa, pb));
    if (min(weights.x, min(weights.y, weights.z)) < 0.0 && max(weights.x, max(weights.y, weights.z)) > 0.0) return false;

    float area = weights.x + weights.y + weights.z;
    if (area == 0.0) return false;
    weights /= area;
    crossing.distance = dot(mat3(a, b, c) * weights, ray.direction) / dot(ray.direction, ray.direction);
    crossing.barycentrics = weights.yz;
    crossing.front = area < 0.0;
    float winding = sign(area);
    crossing.ceded = (weights.x == 0.0 && !ownsEdge(winding * (pc - pb))) || (weights.y == 0.0 && !ownsEdge(winding * (pa - pc))) ||
                     (weights.z == 0.0 && !ownsEdge(winding * (pb - pa)));
    return crossing.distance > 0.0 && crossing.distance <= ray.reach;
}

// A shadow ray meets a triangle, which may dim `passing`. Returns whether any light is left.
bool passesTriangle(Ray ray, RayPlane plane, BvhTriangle triangle, inout vec3 passing) {
    Crossing crossing;
    if (!crosses(ray, plane, triangle, crossing)) return true;
    if (filteredSignals != 0U) blockerDistance = crossing.distance;
    if (!shadowsAskMaterials() || (triangle.triangleClass & triangleAlpha) == 0U) return false;
    vec3 share = hitTransmittance(triangle.triangle, crossing.barycentrics);
    if (has(featureDimming) && !crossing.ceded) passing *= share;
    return share != vec3(0.0);
}

#endif
