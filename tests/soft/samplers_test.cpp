// The shaders' samplers, run on the CPU. Each is held against a density that is written out here, or is its own.
#include "pack/samplers.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <numbers>
#include <random>
#include <set>

#include "pack/sampling_tables.hpp"
#include "scene/cube_faces.hpp"

namespace raygauge::sampling {
namespace {

constexpr double pi = std::numbers::pi;

using Sampler2D = std::function<vec3(vec2)>;
using Density = std::function<double(vec3)>;

/// Counts the samples in cells of the cap of this height about `axis`, and gives how many standard deviations Pearson's
/// statistic lies above its mean. The sequence of random numbers is fixed, so a right sampler passes every time.
double chiSquared(const Sampler2D& sample, const Density& density, vec3 axis = {0, 0, 1}, double height = 2.0) {
    constexpr int rings = 16;
    constexpr int sectors = 16;
    constexpr int steps = 32;  // of the quadrature, along a cell's side
    constexpr int samples = 100'000;
    const glm::dvec3 z = glm::normalize(glm::dvec3(axis));
    const glm::dvec3 x = glm::normalize(glm::cross(z, {0.3, 0.8, 0.1}));
    const glm::dmat3 basis(x, glm::cross(z, x), z);

    std::vector<double> expected(size_t{rings} * sectors + 1);  // the last is all that lies outside the cap
    for (int i = 0; i < rings * steps; ++i) {
        const double cosine = 1 - height * (i + 0.5) / (rings * steps);
        for (int j = 0; j < sectors * steps; ++j) {
            const double azimuth = 2 * pi * (j + 0.5) / (sectors * steps) - pi;
            const glm::dvec2 across = std::sqrt(1 - cosine * cosine) * glm::dvec2(std::cos(azimuth), std::sin(azimuth));
            expected[i / steps * sectors + j / steps] += density(basis * glm::dvec3(across, cosine)) * samples * 2 *
                                                         pi * height / (rings * sectors * steps * steps);
        }
    }

    std::vector<double> observed(expected.size());
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat
    const auto uniform = [&] { return static_cast<float>(random() >> 8U) / 16777216.0F; };
    for (int i = 0; i < samples; ++i) {
        const glm::dvec3 local = glm::normalize(glm::dvec3(sample({uniform(), uniform()}))) * basis;
        const auto ring = static_cast<int>((1 - local.z) / height * rings);
        const int sector = static_cast<int>((std::atan2(local.y, local.x) + pi) / (2 * pi) * sectors) % sectors;
        ++observed[ring < rings ? ring * sectors + sector : rings * sectors];
    }

    // Cells that expect too few for the statistic are pooled.
    double statistic = 0.0;
    double cells = 0.0;
    glm::dvec2 pool(0.0);
    for (size_t cell = 0; cell < expected.size(); ++cell) {
        if (expected[cell] < 10) {
            pool += glm::dvec2(observed[cell], expected[cell]);
        } else {
            statistic += std::pow(observed[cell] - expected[cell], 2) / expected[cell];
            ++cells;
        }
    }
    statistic += std::pow(pool.x - pool.y, 2) / std::max(pool.y, 10.0);
    return (statistic - cells) / std::sqrt(2 * cells);
}

constexpr double passMark = 4.0;

TEST(Samplers, TheTestFailsADensityThatIsSlightlyWrong) {
    const auto steeper = [](vec3 direction) { return 2.1 * std::pow(std::max(direction.z, 0.0F), 1.1) / (2 * pi); };
    EXPECT_GT(chiSquared(sampleCosine, steeper), passMark);
}

TEST(Samplers, Cosine) {
    EXPECT_LT(chiSquared(sampleCosine, [](vec3 direction) { return cosineDensity(direction.z); }), passMark);
}

TEST(Samplers, SunDisc) {
    for (const vec3 axis : {vec3(0, 0, -1), glm::normalize(vec3(1, -2, 3))}) {
        for (const double degrees : {0.53, 40.0, 180.0}) {
            const double radius = degrees / 2 * pi / 180;
            const double height = 1 - std::cos(radius);
            const auto sample = [&](vec2 u) { return sampleDisc(axis, static_cast<float>(std::sin(radius)), u); };
            EXPECT_LT(chiSquared(
                          sample, [&](vec3) { return 1 / (2 * pi * height); }, axis, height),
                      passMark)
                << degrees;
        }
    }
}

TEST(Samplers, BallLight) {
    const vec3 centre(2, 3, -6);  // 7 m away
    for (const float radius : {0.1F, 3.0F, 6.9F}) {
        const auto sample = [&](vec2 u) { return sampleBall(centre, radius, u); };
        const double height = 1 - std::sqrt(1 - std::pow(radius / 7.0, 2));
        EXPECT_LT(chiSquared(sample, [&](vec3) { return 1 / (2 * pi * height); }, centre, height), passMark) << radius;
        for (uint32_t index = 0; index < 256; ++index) {
            const vec3 point = sample(sobolPoint(index, 0));
            ASSERT_NEAR(glm::distance(point, centre), radius, 1e-4);
            ASSERT_LE(glm::dot(point - centre, point), 1e-3) << "it is on the far side";
        }
    }
}

TEST(Samplers, VisibleNormalsOfGgx) {
    for (const float alpha : {0.2F, 0.5F, 1.0F}) {
        for (const float cosine : {1.0F, 0.6F, 0.15F}) {
            SCOPED_TRACE(testing::Message() << "alpha " << alpha << ", cosine " << cosine);
            const vec3 view(std::sqrt(1 - cosine * cosine), 0, cosine);
            const auto facet = [&](vec2 u) { return sampleVisibleNormal(view, alpha, u); };
            const auto heitz = [&](vec3 normal) {  // "Sampling the GGX Distribution of Visible Normals", 2018
                const double a2 = double{alpha} * alpha;
                const double lambda = (std::sqrt(1 + a2 * (1 / (cosine * cosine) - 1)) - 1) / 2;
                const double distribution = a2 / (pi * std::pow(normal.z * normal.z * (a2 - 1) + 1, 2));
                return std::max(glm::dot(view, normal), 0.0F) * distribution / ((1 + lambda) * cosine);
            };
            EXPECT_LT(chiSquared(facet, heitz, {0, 0, 1}, 1.0), passMark);
            EXPECT_LT(chiSquared([&](vec2 u) { return glm::reflect(-view, facet(u)); },
                                 [&](vec3 light) { return reflectionDensity(view, light, alpha); }),
                      passMark);
        }
    }
}

/// A grey sky with a wide sun, of this radiance, that lies across a corner of the cube.
SkyMaps skyWithSun(float radiance) {
    SkyMaps maps;
    for (const uint32_t size : {skyTableSide, 1U}) {
        maps.background.push_back(paintCube(size, [&](uint32_t face, vec2 uv) {
            const float nearness = glm::dot(cubeDirection(face, uv), glm::normalize(vec3(1, 0.9, -0.8)));
            return vec3(size > 1 && nearness > 0.9F ? radiance * (nearness - 0.9F) * 10 : 1.0F);
        }));
    }
    return maps;
}

TEST(Samplers, Sky) {
    const std::vector<float> table = skyDistribution(skyWithSun(1000));
    ASSERT_FALSE(table.empty());
    const vec3 toSun = glm::normalize(vec3(1, 0.9, -0.8));
    EXPECT_LT(chiSquared([&](vec2 u) { return sampleSky(table, u); },
                         [&](vec3 direction) { return skyDensity(table, direction); }, toSun, 0.125),
              passMark);
    EXPECT_NEAR(skyDensity(table, toSun), 1 / (0.1 * pi), 0.15) << "it follows the radiance";
    EXPECT_TRUE(skyDistribution(skyWithSun(10)).empty());
}

TEST(Samplers, EachSobolPointIsUniformOverTheSeeds) {
    for (const uint32_t index : {0U, 5U}) {
        uint32_t seed = 0;
        EXPECT_LT(chiSquared([&](vec2) { return sampleCap(2, sobolPoint(index, seed++)); },
                             [](vec3) { return 1 / (4 * pi); }),
                  passMark);
    }
}

TEST(Samplers, SobolPointsFillEveryGridOfTheirNumber) {
    for (const uint32_t seed : {0U, 12345U}) {
        for (uint32_t count = 2; count <= 1024; count *= 2) {
            for (uint32_t columns = 1; columns <= count; columns *= 2) {
                const vec2 grid(columns, count / columns);
                std::set<std::pair<int, int>> cells;
                for (uint32_t index = 0; index < count; ++index) {
                    const glm::ivec2 cell(sobolPoint(index, seed) * grid);
                    cells.emplace(cell.x, cell.y);
                }
                ASSERT_EQ(cells.size(), count) << columns << " columns";
            }
        }
    }
}

}  // namespace
}  // namespace raygauge::sampling
