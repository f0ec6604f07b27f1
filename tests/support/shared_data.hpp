#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace raygauge::test {

/// Third-party scenes and reference pictures, which are not part of the repository.
inline std::filesystem::path sharedData() {
    const char* folder = std::getenv("RAYGAUGE_SHARED");
    return folder != nullptr ? folder : RAYGAUGE_SOURCE_DIR "/../shared";
}

}  // namespace raygauge::test

#define SKIP_WITHOUT_SHARED_DATA()                                         \
    if (!std::filesystem::exists(raygauge::test::sharedData() / "scenes")) \
    GTEST_SKIP() << "needs the third-party scenes in " << raygauge::test::sharedData()
