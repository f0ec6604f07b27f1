#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace raygauge::gltf {

using Json = nlohmann::json;

/// The parts of a .gltf or .glb file, pointing into its bytes.
struct Chunks {
    std::string_view json;
    std::optional<std::string_view> binary;
};

/// Tells the two containers apart by content, whatever the file is called.
[[nodiscard]] Chunks splitContainer(std::string_view file);

[[nodiscard]] std::string packGlb(const Chunks& chunks);

/// Parses the description of a glTF 2 file. Its nesting is shallow enough to walk by recursion.
[[nodiscard]] Json parseDescription(std::string_view text);

}  // namespace raygauge::gltf
