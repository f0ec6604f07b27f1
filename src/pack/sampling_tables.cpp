#include "pack/sampling_tables.hpp"

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "base/vectors.hpp"
#include "pack/samplers.hpp"
#include "scene/cube_faces.hpp"

namespace raygauge {
namespace {

using namespace sampling;

glm::vec2 integrateLobe(float cosine, float alpha) {
    constexpr uint32_t samples = 1024;
    const glm::vec3 view(std::sqrt(1 - cosine * cosine), 0, cosine);
    glm::vec2 sum(0.0F);
    for (uint32_t index = 0; index < samples; ++index) {
        const glm::vec3 facet = sampleVisibleNormal(view, alpha, sobolPoint(index, 0));
        const float x = 1 - glm::dot(view, facet);
        const float grazing = x * x * x * x * x;
        sum += unshadowedShare(view, glm::reflect(-view, facet), alpha) * glm::vec2(1 - grazing, grazing);
    }
    return sum / float{samples};
}

std::vector<glm::vec2> integrateLobes() {
    std::vector<glm::vec2> table(size_t{albedoRows} * albedoColumns);
    parallelFor(albedoRows, [&](size_t row) {
        const float roughness = std::max(static_cast<float>(row) / (albedoRows - 1), 0.01F);
        for (uint32_t column = 0; column < albedoColumns; ++column) {
            const float root = static_cast<float>(column) / (albedoColumns - 1);
            table[row * albedoColumns + column] =
                integrateLobe(std::max(root * root, lowestViewCosine), roughness * roughness);
        }
    });
    return table;
}

/// How far each texel of the table outshines the sky's mean. Leaving the rest to the lobes' samples lessens the noise
/// (Karlik et al., "MIS Compensation", 2019). Filtering spreads a texel's light to its neighbours, so they share this.
Raster<float> excessOver(float mean, const CubeSky& sky) {
    constexpr float side = 1.0F / skyTableSide;
    Raster<float> excess(skyTableSide, skyTableRows);
    for (uint32_t face = 0; face < cubeFaceCount; ++face) {
        for (uint32_t index = 0; index < skyTableSide * skyTableSide; ++index) {
            const glm::vec2 uv = (glm::vec2(index % skyTableSide, index / skyTableSide) + 0.5F) * side;
            const float own = (largestOf(glm::vec3(sky.faces[face].pixels[index])) - mean) * cubeSolidAngle(uv, side);
            for (int neighbour = 0; neighbour < 9 && own > 0; ++neighbour) {
                const glm::vec2 step(neighbour % 3 - 1, neighbour / 3 - 1);
                const glm::uvec2 texel = skyTexelOf(cubeDirection(face, uv + step * side));
                excess.at(texel.x, texel.y) += own / ((1 + 3 * step.x * step.x) * (1 + 3 * step.y * step.y));
            }
        }
    }
    return excess;
}

/// Writes the cumulative distribution of the weights, which has one entry more, and returns their sum.
double accumulate(std::span<const float> weights, float* distribution) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    double sum = 0.0;
    for (const float weight : weights) {
        *distribution++ = total > 0 ? static_cast<float>(sum / total) : 0.0F;
        sum += weight;
    }
    *distribution = 1.0F;
    return total;
}

}  // namespace

const std::vector<glm::vec2>& lobeAlbedos() {
    static const std::vector<glm::vec2> table = integrateLobes();
    return table;
}

std::vector<float> skyDistribution(const SkyMaps& sky) {
    const auto level = std::ranges::find(sky.background, skyTableSide, [](auto& cube) { return cube.faces[0].width; });
    if (level == sky.background.end()) return {};  // a uniform sky
    float mean = 0.0F;
    float peak = 0.0F;
    for (uint32_t face = 0; face < cubeFaceCount; ++face) {
        mean += largestOf(glm::vec3(sky.background.back().faces[face].pixels.front())) / cubeFaceCount;
        for (const glm::vec4& pixel : level->faces[face].pixels) peak = std::max(peak, largestOf(glm::vec3(pixel)));
    }
    constexpr float dimmestSun = 16.0F;  // times the mean
    if (peak <= dimmestSun * mean) return {};

    const Raster<float> excess = excessOver(mean, *level);
    std::vector<float> table(startOfSkyRow(skyTableRows));
    std::vector<float> rows(skyTableRows);
    for (uint32_t row = 0; row < skyTableRows; ++row) {
        rows[row] = static_cast<float>(accumulate({&excess.at(0, row), skyTableSide}, &table[startOfSkyRow(row)]));
    }
    accumulate(rows, table.data());
    return table;
}

}  // namespace raygauge
