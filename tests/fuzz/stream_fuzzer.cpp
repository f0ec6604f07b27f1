#include <cstdint>

#include "base/cache_file.hpp"
#include "tests/fuzz/stream_subject.hpp"

using namespace raygauge;

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names

/// Puts the seeds into the corpus folder, if the first argument is one.
// NOLINTNEXTLINE(readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    if (*count < 2 || !std::filesystem::is_directory((*arguments)[1])) return 0;
    const std::filesystem::path corpus = (*arguments)[1];
    for (size_t index = 0; const std::string& seed : test::streamSeeds())
        std::ignore = writeCacheFile(corpus / ("seed" + std::to_string(index++)), seed);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    std::ignore = test::tryStream({reinterpret_cast<const char*>(data), size});
    return 0;
}

// NOLINTEND(readability-identifier-naming)
