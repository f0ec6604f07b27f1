// Low-discrepancy points: Sobol's first two dimensions, shuffled and scrambled (Burley, "Practical Hash-based Owen
// Scrambling", 2020). Each seed gives an independent sequence, whose first 2^k points are perfectly stratified.
#ifndef SAMPLING_SOBOL_GLSL
#define SAMPLING_SOBOL_GLSL

#include "basis.glsl"

// A new seed for each `value`, from Wellons's "lowbias32" hash.
inline uint reseed(uint seed, uint value) {
    uint bits = seed + 0x9E3779B9U * (value + 1U);
    bits = (bits ^ (bits >> 16U)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15U)) * 0x846CA68BU;
    return bits ^ (bits >> 16U);
}

// Flips each bit by a hash of the bits below it. The constants are Vegdahl's.
inline uint scrambleUpwards(uint bits, uint seed) {
    bits ^= bits * 0x3D20ADEAU;
    bits = (bits + seed) * ((seed >> 16U) | 1U);
    bits ^= bits * 0x05526C56U;
    return bits ^ (bits * 0x53A22864U);
}

// Multiplies by Pascal's triangle modulo 2, the matrix of Sobol's second dimension.
inline uint timesPascal(uint bits) {
    bits ^= (bits >> 1U) & 0x55555555U;
    bits ^= (bits >> 2U) & 0x33333333U;
    bits ^= (bits >> 4U) & 0x0F0F0F0FU;
    bits ^= (bits >> 8U) & 0x00FF00FFU;
    return bits ^ (bits >> 16U);
}

// The lowest of `digits` is the first after the binary point.
inline float scrambledFraction(uint digits, uint seed) {
    return float(bitfieldReverse(scrambleUpwards(digits, seed)) >> 8U) / 16777216.0F;
}

// In [0, 1) x [0, 1).
inline vec2 sobolPoint(uint index, uint seed) {
    uint shuffled = bitfieldReverse(scrambleUpwards(bitfieldReverse(index), reseed(seed, 0U)));
    return vec2(scrambledFraction(shuffled, reseed(seed, 1U)), scrambledFraction(timesPascal(shuffled), reseed(seed, 2U)));
}

#endif
