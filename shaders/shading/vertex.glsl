// Decodes vertices and places them.
#ifndef VERTEX_GLSL
#define VERTEX_GLSL

#include "shading/octahedral.glsl"

// What a material reads its textures and colour with.
struct Texturing {
    vec4 uvs;  // both sets
    vec4 color;
};

Texturing vertexTexturing(uint vertex) {
    if (!has(featureVertexExtras)) return Texturing(attributes[vertex].uv.xyxy, vec4(1.0));
    VertexExtras extra = extras[vertex];
    return Texturing(vec4(attributes[vertex].uv, extra.uv),
                     vec4(unpackHalf2x16(extra.color.x), unpackHalf2x16(extra.color.y)));
}

vec3 decodeOctahedral(uint bits) {
    return unfoldOctahedral(unpackSnorm2x16(bits));
}

vec4 decodeTangent(uint bits) {
    return vec4(decodeOctahedral(bits), (bits & 1U) == 0U ? 1.0 : -1.0);
}

bool isPlaced(uint instance) {
    return has(featureInstances) && instance != 0U;
}

bool isMirrored(uint instance) {
    return isPlaced(instance) && instances[instance].mirrored != 0U;
}

// Multiply from the left: by vec4(point, 1), or vec4(direction, 0).
mat3x4 worldFromObject(uint instance) {
    return mat3x4(instances[instance].worldFromObject[0], instances[instance].worldFromObject[1],
                  instances[instance].worldFromObject[2]);
}

mat3x4 objectFromWorld(uint instance) {
    return mat3x4(instances[instance].objectFromWorld[0], instances[instance].objectFromWorld[1],
                  instances[instance].objectFromWorld[2]);
}

vec3 worldPoint(uint instance, vec3 point) {
    return isPlaced(instance) ? vec4(point, 1.0) * worldFromObject(instance) : point;
}

vec3 worldDirection(uint instance, vec3 direction) {
    return isPlaced(instance) ? vec4(direction, 0.0) * worldFromObject(instance) : direction;
}

vec3 worldNormal(uint instance, vec3 normal) {
    return isPlaced(instance) ? (objectFromWorld(instance) * normal).xyz : normal;
}

// For a rasterizer to interpolate: the tangent plane of a vertex that lies at `fromEye`, or zero for flat shading.
vec4 tangentPlane(uint instance, uint normalBits, vec3 fromEye) {
    if (normalBits == noNormal) return vec4(0.0);
    vec3 normal = normalize(worldNormal(instance, decodeOctahedral(normalBits)));
    return vec4(normal, dot(normal, fromEye));
}

#endif
