#include "scene/noise.hpp"

#include <glm/common.hpp>

namespace raygauge {
namespace {

constexpr uint32_t goldenRatio32 = 0x9E3779B9U;

/// MurmurHash3's finalizer: each bit of the input flips about half of the output.
uint32_t scramble(uint32_t bits) {
    bits = (bits ^ (bits >> 16U)) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13U)) * 0xC2B2AE35U;
    return bits ^ (bits >> 16U);
}

float toUnit(uint32_t bits) {
    return static_cast<float>(bits >> 8U) * 0x1p-24F;
}

float valueNoise(glm::vec2 point, int period) {
    const glm::vec2 floored = glm::floor(point);
    const glm::vec2 within = point - floored;
    const glm::vec2 blend = within * within * (3.0F - 2.0F * within);
    // The period also shifts the grid, so that the octaves do not repeat each other.
    const auto corner = [&](int x, int y) {
        return cellNoise(((glm::ivec2(floored) + glm::ivec2(x, y)) & (period - 1)) + period);
    };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), blend.x), glm::mix(corner(0, 1), corner(1, 1), blend.x),
                    blend.y);
}

}  // namespace

Random::Random(uint32_t seed) : state_(scramble(seed)) {}

float Random::next() {
    state_ += goldenRatio32;
    return toUnit(scramble(state_));
}

float cellNoise(glm::ivec2 cell) {
    return toUnit(scramble(static_cast<uint32_t>(cell.x) + goldenRatio32 * static_cast<uint32_t>(cell.y + 1)));
}

float fractalNoise(glm::vec2 point, int octaves, int period) {
    float sum = 0.0F;
    float total = 0.0F;
    float weight = 1.0F;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += weight * valueNoise(point, period);
        total += weight;
        weight /= 2;
        point = 2.0F * point + 0.37F;
        period *= 2;
    }
    return sum / total;
}

}  // namespace raygauge
