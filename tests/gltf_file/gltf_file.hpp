#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "raygauge/image.hpp"

namespace raygauge::test {

using Json = nlohmann::json;

template <typename Number>
std::string bytesOf(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// A glTF file in the making. It starts as one node that shows the triangle (0,0,0), (1,0,0), (0,1,0).
struct GltfFile {
    Json json;
    std::string binary;

    GltfFile();

    /// Sets what a JSON pointer names to the value that `text` spells.
    GltfFile& set(const std::string& pointer, std::string_view text);
    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    Json& attribute(const char* name) { return primitive()["attributes"][name]; }

    /// Each returns the index of what it adds.
    size_t addView(std::string_view bytes);
    size_t addAccessor(std::string_view bytes, int componentType, const std::string& type, bool normalized = false);
    size_t addFloats(const std::string& type, const std::vector<float>& numbers);
    size_t addTexture(const Image8& image);

    /// Replaces the geometry by the unit square, with UVs equal to x and y.
    void useDracoSquare();
    /// Replaces the geometry by the unit square.
    void useMeshoptSquare();

    [[nodiscard]] std::string glb() const;
    /// The buffer is a data URI unless another is given.
    [[nodiscard]] std::string gltf(const std::string& bufferUri = "") const;
};

[[nodiscard]] std::string encodeWebp(const Image8& image);

}  // namespace raygauge::test
