#include <gtest/gtest.h>

#include "tests/fuzz/mutator.hpp"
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

}  // namespace
}  // namespace raygauge::test
