// The techniques' random numbers. Neighbouring pixels get values far apart, so a small filter averages the noise away.
// From sample to sample, each pixel's value steps along the R2 sequence, which spreads it evenly in time too.
#ifndef BLUE_NOISE_GLSL
#define BLUE_NOISE_GLSL

// Each decision reads the tile at an offset of its own.
const uint noiseForOcclusion = 0U;
const uint noiseForLightPick = 1U;
const uint noiseForGloss = 2U;   // plus the attempt
const uint noiseForLight = 16U;  // plus the light's index

uvec2 noisePixel;

// The R2 sequence's step, as fractions of 2^32.
const uvec2 r2Step = uvec2(3242174889U, 2447445414U);

// Sample `index` of `count` that a pixel takes in one frame.
vec2 blueNoise(uint decision, uint index, uint count) {
    uvec2 texel = (noisePixel + (decision * r2Step >> 26U)) % blueNoiseSide;
    uint ranks = uintArray(addresses.blueNoise).at[texel.y * blueNoiseSide + texel.x];
    uvec2 fraction = uvec2(ranks << 16U, ranks & 0xFFFF0000U) + (frame.noiseIndex * count + index) * r2Step;
    return vec2(fraction >> 8U) / 16777216.0;
}

vec2 blueNoise(uint decision) {
    return blueNoise(decision, 0U, 1U);
}

// Noise is left out where no filter would reach it, and where the surface is itself a random sample.
bool samplesEffects = true;

#endif
