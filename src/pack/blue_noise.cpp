#include "pack/blue_noise.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "shaders/layout.h"

namespace raygauge {
namespace {

constexpr int noiseSide = shader::blueNoiseSide;
constexpr int noiseTexels = noiseSide * noiseSide;

// Ranks the texels by filling the largest void again and again, as in the second half of Ulichney's void-and-cluster
// method (1993). A little random energy to start with keeps the first points off a grid.
std::vector<uint32_t> ranksFrom(uint32_t seed) {
    constexpr int reach = 7;
    constexpr float sigma = 1.7F;
    std::mt19937 random(seed);
    std::vector<float> energy(noiseTexels);
    std::ranges::generate(energy, [&] { return 1e-3F * std::ldexp(static_cast<float>(random()), -32); });

    std::vector<uint32_t> ranks(noiseTexels);
    for (uint32_t rank = 0; rank < noiseTexels; ++rank) {
        const auto emptiest = static_cast<int>(std::ranges::min_element(energy) - energy.begin());
        ranks[emptiest] = rank;
        energy[emptiest] = std::numeric_limits<float>::infinity();
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const int texel = (emptiest / noiseSide + y + noiseSide) % noiseSide * noiseSide +
                                  (emptiest + x + noiseSide) % noiseSide;
                energy[texel] += std::exp(static_cast<float>(x * x + y * y) / (-2.0F * sigma * sigma));
            }
        }
    }
    return ranks;
}

std::vector<uint32_t> makeBlueNoise() {
    const auto fraction = [](uint32_t rank) { return (2 * rank + 1) * (32768 / noiseTexels); };
    const std::vector<uint32_t> second = ranksFrom(2);
    std::vector<uint32_t> tile = ranksFrom(1);
    std::ranges::transform(tile, second, tile.begin(),
                           [&](uint32_t a, uint32_t b) { return fraction(a) | fraction(b) << 16; });
    return tile;
}

}  // namespace

const std::vector<uint32_t>& blueNoise() {
    static const std::vector<uint32_t> tile = makeBlueNoise();
    return tile;
}

}  // namespace raygauge
