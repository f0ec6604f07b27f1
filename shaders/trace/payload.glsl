// One four-word payload serves both kinds of ray. Word 0 is the triangle, which the miss shader sets to noTriangle.
// The others hold the rest of the hit, or a shadow ray's transmittance, or the distance of what blocked it.
#include "trace/hardware.glsl"

uvec4 packHit(Hit hit) {
    return uvec4(hit.triangle, hit.instance, floatBitsToUint(hit.barycentrics));
}

Hit unpackHit(uvec4 words) {
    return Hit(words.x, words.y, uintBitsToFloat(words.zw));
}
