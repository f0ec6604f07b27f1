#include <cstdint>

#include "raygauge/files.hpp"
#include "tests/fuzz/mutator.hpp"
#include "tests/fuzz/subjects.hpp"

using namespace raygauge;

constexpr bool fuzzesObj = std::string_view(RAYGAUGE_FUZZED_FORMAT) == "obj";

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names

/// Puts the seeds into the corpus folder, if the first argument is one.
// NOLINTNEXTLINE(readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    if (*count < 2 || !std::filesystem::is_directory((*arguments)[1])) return 0;
    std::vector<std::string> seeds;
    if (fuzzesObj) {
        seeds.push_back(test::objSeed());
    } else {
        for (const test::GltfFile& file : test::gltfSeeds())
            seeds.insert(seeds.end(), {test::inputOf(file), file.glb()});
    }
    const std::filesystem::path corpus = (*arguments)[1];
    for (size_t i = 0; i < seeds.size(); ++i) saveFile(corpus / ("seed" + std::to_string(i)), seeds[i]);
    return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t capacity);

/// On its own, libFuzzer seldom gets a glTF file past the JSON parser.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity, unsigned seed) {
    if (fuzzesObj || seed % 4 == 0) return LLVMFuzzerMutate(data, size, capacity);
    auto* bytes = reinterpret_cast<char*>(data);
    return test::Mutator(seed).mutateGltf({bytes, size}).copy(bytes, capacity);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    std::ignore = fuzzesObj ? test::tryObj(input) : test::tryGltf(input);
    return 0;
}

// NOLINTEND(readability-identifier-naming)
