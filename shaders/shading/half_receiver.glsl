// A Receiver in 13 registers for its 25, as `precision=half` holds it while shadow rays are traced. Colours are half
// floats. Directions have 16 bits a coordinate too, but in fixed point: a half float would move a sharp highlight.
#ifndef HALF_RECEIVER_GLSL
#define HALF_RECEIVER_GLSL

#include "shading/brdf.glsl"
#include "shading/octahedral.glsl"

struct HalfReceiver {
    vec3 position;
    float bulgeHeight;
    uint lengths;
    uvec3 directions;
    uvec2 diffuse;
    uvec2 specular;
    uint shape;
};

uint packDirection(vec3 direction) {
    return packSnorm2x16(foldOctahedral(direction));
}

vec3 unpackDirection(uint word) {
    return unfoldOctahedral(unpackSnorm2x16(word));
}

uvec2 packHalves(vec3 color, float last) {
    return uvec2(packHalf2x16(color.rg), packHalf2x16(vec2(color.b, last)));
}

vec4 unpackHalves(uvec2 words) {
    return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
}

// A half float has too little range for metres, so these keep the top 16 bits of a full one. They round up, which for
// a ray's offset is the safe way.
uint packLengths(vec2 metres) {
    uvec2 bits = floatBitsToUint(metres) + 0xFFFFU;
    return bits.x >> 16 | (bits.y & 0xFFFF0000U);
}

vec2 unpackLengths(uint word) {
    return uintBitsToFloat(uvec2(word << 16, word & 0xFFFF0000U));
}

HalfReceiver packReceiver(Receiver receiver) {
    return HalfReceiver(receiver.position, receiver.bulge.height, packLengths(vec2(receiver.offset, receiver.footprint)),
                        uvec3(packDirection(receiver.geometricNormal), packDirection(receiver.normal), packDirection(receiver.toViewer)),
                        packHalves(receiver.diffuse, receiver.diffuseGrazingLoss), packHalves(receiver.f0, receiver.f90),
                        packHalf2x16(vec2(sqrt(receiver.alphaSquared), receiver.bulge.tiltSquared)));
}

Receiver unpackReceiver(HalfReceiver held) {
    vec4 diffuse = unpackHalves(held.diffuse), specular = unpackHalves(held.specular);
    vec2 lengths = unpackLengths(held.lengths), shape = unpackHalf2x16(held.shape);
    return Receiver(held.position, lengths.x, unpackDirection(held.directions.x), lengths.y,
                    unpackDirection(held.directions.y), Bulge(held.bulgeHeight, shape.y), unpackDirection(held.directions.z),
                    diffuse.rgb, diffuse.a, specular.rgb, specular.a, shape.x * shape.x);
}

#endif
