#pragma once

#include <random>
#include <string>

#include "tests/gltf_file/gltf_file.hpp"

namespace raygauge::test {

/// Damages the inputs of subjects.hpp. The same seed does the same damage on every machine.
class Mutator {
public:
    explicit Mutator(uint32_t seed) : random_(seed) {}

    void mutateBytes(std::string& bytes);

    /// Most changes to the text would only break its syntax, so most are made to the values instead.
    [[nodiscard]] std::string mutateGltf(std::string_view input);

private:
    [[nodiscard]] size_t below(size_t count) { return random_() % count; }

    void mutateValue(Json& root);

    std::mt19937 random_;
};

}  // namespace raygauge::test
