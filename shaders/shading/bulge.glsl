// Vertex normals describe a curved surface that bulges above its flat triangles. Where that surface faces a light and
// the triangle does not, the triangle's own shadow would cut the shading off along its edges: the shadow terminator.
#ifndef BULGE_GLSL
#define BULGE_GLSL

struct Bulge {
    float height;       // above the triangle, in metres
    float tiltSquared;  // of the sine of the angle between the two normals
};

const Bulge noBulge = Bulge(0.0, 0.0);

// Normals that lean further were averaged across an edge, as of a wall, and light must not bend round that.
const float leastSmoothCosine = 0.8;

// `meanNormal` is interpolated from unit normals, and not normalized. `height` is interpolated from the point's depth
// below each corner's tangent plane (Hanika, "Hacking the Shadow Terminator", 2021).
Bulge bulgeOf(vec3 geometricNormal, vec3 meanNormal, float height) {
    float cosine = dot(geometricNormal, meanNormal);
    return cosine < leastSmoothCosine ? noBulge : Bulge(height, 1.0 - cosine * cosine / dot(meanNormal, meanNormal));
}

// The same from an interpolated tangentPlane.
Bulge bulgeOf(vec3 geometricNormal, vec4 plane, vec3 fromEye) {
    return bulgeOf(geometricNormal, plane.xyz, plane.w - dot(plane.xyz, fromEye));
}

// A hollow has no terminator. From behind, a hollow is a bulge.
Bulge seenFrom(float side, Bulge bulge) {
    return side * bulge.height > 0.0 ? Bulge(side * bulge.height, bulge.tiltSquared) : noBulge;
}

#endif
