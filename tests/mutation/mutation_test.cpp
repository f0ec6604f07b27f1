#include <gtest/gtest.h>

#include "tests/fuzz/mutator.hpp"
#include "tests/fuzz/stream_subject.hpp"
#include "tests/fuzz/subjects.hpp"

namespace raygauge::test {
namespace {

/// Both outcomes must be common, or the mutations reach too little of the loader.
template <typename Attempt>
void expectLoadedOrRefused(uint32_t rounds, const Attempt& attempt) {
    uint32_t loaded = 0;
    for (uint32_t seed = 0; seed < rounds; ++seed) {
        Mutator mutator(seed);
        ASSERT_NO_THROW(loaded += attempt(mutator) ? 1 : 0) << "with seed " << seed;
    }
    EXPECT_GT(loaded, rounds / 20);
    EXPECT_LT(loaded, rounds - rounds / 20);
}

TEST(Mutation, GltfIsLoadedOrRefused) {
    for (const GltfFile& file : gltfSeeds()) {
        const std::string input = inputOf(file);
        ASSERT_TRUE(tryGltf(input));
        expectLoadedOrRefused(800, [&](Mutator& mutator) { return tryGltf(mutator.mutateGltf(input)); });
    }
}

TEST(Mutation, ObjIsLoadedOrRefused) {
    ASSERT_TRUE(tryObj(objSeed()));
    expectLoadedOrRefused(3000, [](Mutator& mutator) {
        std::string input = objSeed();
        mutator.mutateBytes(input);
        mutator.mutateBytes(input);
        return tryObj(input);
    });
}

TEST(Mutation, AMessageIsReadOrRefused) {
    const std::vector<std::string> seeds = streamSeeds();
    for (const std::string& seed : seeds) {
        ASSERT_TRUE(tryStream(seed));
        for (size_t size = 0; size < seed.size(); ++size) ASSERT_FALSE(tryStream(seed.substr(0, size)));
    }
    size_t turn = 0;
    expectLoadedOrRefused(30'000, [&](Mutator& mutator) {
        std::string input = seeds[turn++ % seeds.size()];
        mutator.mutateBytes(input);
        return tryStream(input);
    });
}

TEST(Mutation, EveryFlippedBitInTheStreamIsNoticed) {
    const std::string seed = streamSeeds().back();
    ASSERT_EQ(static_cast<StreamInput>(seed.front()), StreamInput::Framed);
    for (size_t bit = 8; bit < 8 * seed.size(); ++bit) {
        std::string input = seed;
        input[bit / 8] ^= static_cast<char>(1U << (bit % 8));
        EXPECT_FALSE(tryStream(input)) << "bit " << bit;
    }
}

}  // namespace
}  // namespace raygauge::test
