#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/gltf_file/gltf_file.hpp"

// What the mutation test and the fuzzers share. An input is two parts around its first zero byte, so that either can
// change length: a glTF description and its buffer, or an OBJ file and its MTL file.
namespace raygauge::test {

/// Valid files that between them use every feature.
[[nodiscard]] std::vector<GltfFile> gltfSeeds();
[[nodiscard]] std::string objSeed();

[[nodiscard]] std::string inputOf(const GltfFile& file);
[[nodiscard]] std::pair<std::string_view, std::string_view> partsOf(std::string_view input);

/// Each loads the input and plays the scene, or returns false if the loader refuses it. Any exception is a fault.
[[nodiscard]] bool tryGltf(std::string_view input);
[[nodiscard]] bool tryObj(std::string_view input);

}  // namespace raygauge::test
