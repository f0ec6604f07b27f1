// Where a direction lies in a layer of the blurred probe. The outermost texels lie on the octahedron's folds, so
// that bilinear filtering never needs a texel from across one.
#ifndef GLOSSY_MAP_GLSL
#define GLOSSY_MAP_GLSL

#include "shading/octahedral.glsl"

// In texels, whose centres are whole numbers.
vec2 glossyPlaceOf(vec3 direction) {
    return (0.5 * foldOctahedral(direction) + 0.5) * float(glossySide - 1U);
}

vec3 glossyDirectionAt(vec2 place) {
    return unfoldOctahedral(2.0 * place / float(glossySide - 1U) - 1.0);
}

#endif
