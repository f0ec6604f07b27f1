// How much of a surface a pixel covers.
#ifndef CONE_GLSL
#define CONE_GLSL

#include "shading/material.glsl"

// The pixel's footprint along a path (Akenine-Moeller et al., "Improved Shader and Texture Level of Detail Using Ray
// Cones", 2021).
struct Cone {
    float width;
    float spread;  // radians
};

// The cone of the pixel that looks along this unit vector, where it leaves the near plane.
Cone cameraCone(vec3 direction) {
    float pixelSize = frame.sampleWidth * length(frame.right);
    if (frame.orthographic != 0U) return Cone(pixelSize, 0.0);
    float cosine = dot(direction, frame.forward);
    float spread = pixelSize * cosine * sqrt(cosine);  // pixels off the axis cover less of the sphere
    return Cone(spread * frame.nearPlane / cosine, spread);
}

// A cone cuts a plane in an ellipse. Returns its minor and major axis, in multiples of two edges that span the plane.
mat2 footprintAxes(vec3 edge1, vec3 edge2, vec3 direction, float width) {
    vec3 areaNormal = cross(edge1, edge2);
    vec3 normal = normalizeOr(areaNormal, -direction);
    vec3 minor = normalizeOr(cross(direction, normal), normalizeOr(edge1, vec3(0.0)));
    vec3 major = cross(normal, minor) / max(abs(dot(direction, normal)), 0.01);
    mat2x3 duals = mat2x3(cross(edge2, normal), cross(normal, edge1));
    return width / max(dot(areaNormal, normal), 1e-30) * mat2(minor * duals, major * duals);
}

#endif
