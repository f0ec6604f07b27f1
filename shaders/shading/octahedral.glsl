// A direction as a point in a square.
#ifndef OCTAHEDRAL_GLSL
#define OCTAHEDRAL_GLSL

vec2 foldOctahedral(vec3 direction) {
    vec2 square = direction.xy / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    vec2 side = mix(vec2(-1.0), vec2(1.0), greaterThanEqual(square, vec2(0.0)));
    return direction.z >= 0.0 ? square : side * (1.0 - abs(square.yx));
}

vec3 unfoldOctahedral(vec2 square) {
    float z = 1.0 - abs(square.x) - abs(square.y);
    float fold = max(-z, 0.0);
    return normalize(vec3(square + mix(vec2(fold), vec2(-fold), greaterThanEqual(square, vec2(0.0))), z));
}

#endif
