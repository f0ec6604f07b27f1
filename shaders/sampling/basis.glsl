// The files in this folder turn points of the unit square into directions. They declare no bindings, and are C++ too
// (src/pack/samplers.hpp), so the CPU's tables and the tests run the very code that the GPU does.
#ifndef SAMPLING_BASIS_GLSL
#define SAMPLING_BASIS_GLSL

#ifndef __cplusplus
#define inline
#endif

const float halfTurn = 3.14159265358979F;

// A rotation that takes +Z to this unit vector (Duff et al., "Building an Orthonormal Basis, Revisited", 2017).
inline mat3 basisAround(vec3 axis) {
    float side = axis.z >= 0.0F ? 1.0F : -1.0F;
    float a = -1.0F / (side + axis.z);
    float b = axis.x * axis.y * a;
    return mat3(vec3(1.0F + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3(b, side + axis.y * axis.y * a, -axis.y), axis);
}

// Uniform over the cap of the unit sphere around +Z that is this high: 1 is a hemisphere. The height, unlike the
// cosine, keeps its precision for a cap as small as the sun.
inline vec3 sampleCap(float height, vec2 u) {
    float drop = height * u.x;
    float sine = sqrt(max(drop * (2.0F - drop), 0.0F));
    float azimuth = 2.0F * halfTurn * (u.y - 0.5F);  // a GPU's sine is only accurate within half a turn of 0
    return vec3(sine * cos(azimuth), sine * sin(azimuth), 1.0F - drop);
}

#endif
