#include <gtest/gtest.h>

#include <array>
#include <random>

#include "tests/fuzz/subjects.hpp"

namespace raygauge::test {
namespace {

constexpr std::array awkwardValues{"0",
                                   "1",
                                   "2",
                                   "3",
                                   "4",
                                   "-1",
                                   "0.5",
                                   "255",
                                   "65536",
                                   "2147483647",
                                   "4294967296",
                                   "1e30",
                                   "-1e300",
                                   "5121",
                                   "5125",
                                   "null",
                                   "true",
                                   "[]",
                                   "{}",
                                   "[0]",
                                   "\"\"",
                                   "\"VEC4\"",
                                   "\"SCALAR\"",
                                   "\"OCTAHEDRAL\"",
                                   "\"CUBICSPLINE\""};

class Mutator {
public:
    explicit Mutator(uint32_t seed) : random_(seed) {}

    void mutateBytes(std::string& bytes) {
        const size_t at = below(bytes.size());
        const size_t length = 1 + below(8);
        switch (below(5)) {
            case 0: bytes.erase(at, length); break;
            case 1: bytes.insert(at, bytes.substr(below(bytes.size()), length)); break;
            case 2: bytes.replace(at, 1, awkwardValues[below(awkwardValues.size())]); break;
            case 3: bytes[at] = static_cast<char>('0' + below(10)); break;
            default: bytes[at] = static_cast<char>(random_());
        }
    }

    /// Most changes to the text would only break its syntax, so most are made to the values instead.
    std::string mutate(GltfFile file) {
        const size_t kind = below(8);
        if (kind == 0) {
            std::string glb = file.glb();
            mutateBytes(glb);
            return glb;
        }
        for (size_t changes = 1 + below(2); changes > 0; --changes) {
            if (kind < 3) {
                file.binary[below(file.binary.size())] = static_cast<char>(random_());
            } else {
                mutateValue(file.json);
            }
        }
        return inputOf(file);
    }

private:
    size_t below(size_t count) { return random_() % count; }

    static void collectSlots(Json& parent, std::vector<Json*>& slots) {
        if (!parent.is_structured()) return;
        for (Json& child : parent) {
            slots.push_back(&child);
            collectSlots(child, slots);
        }
    }

    void mutateValue(Json& root) {
        std::vector<Json*> slots;
        for (const auto& [key, list] : root.items()) {
            if (key != "buffers") collectSlots(list, slots);  // GltfFile completes that one
        }
        Json& slot = *slots[below(slots.size())];
        slot = Json::parse(awkwardValues[below(awkwardValues.size())]);
    }

    std::mt19937 random_;
};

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
        ASSERT_TRUE(tryGltf(inputOf(file)));
        expectLoadedOrRefused(400, [&](Mutator& mutator) { return tryGltf(mutator.mutate(file)); });
    }
}

TEST(Mutation, ObjIsLoadedOrRefused) {
    ASSERT_TRUE(tryObj(objSeed()));
    expectLoadedOrRefused(1500, [](Mutator& mutator) {
        std::string input = objSeed();
        mutator.mutateBytes(input);
        mutator.mutateBytes(input);
        return tryObj(input);
    });
}

}  // namespace
}  // namespace raygauge::test
