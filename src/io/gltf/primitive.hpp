#pragma once

#include <array>

#include "io/gltf/storage.hpp"
#include "raygauge/scene.hpp"

namespace raygauge::gltf {

/// The file's TEXCOORD_n that become a primitive's two UV sets.
using UvSets = std::array<size_t, 2>;

/// What a primitive claims to hold, known before any of it is read.
struct DeclaredSize {
    uint64_t triangles = 0;  ///< 0 for points and lines.
    uint64_t vertices = 0;   ///< Those of morph targets included.
};

[[nodiscard]] DeclaredSize declaredSize(const tinygltf::Model& model, const tinygltf::Primitive& primitive);

/// Reads a primitive that declares triangles, all but its material.
[[nodiscard]] Primitive readPrimitive(Storage& storage, const tinygltf::Primitive& source, const UvSets& uvSets);

}  // namespace raygauge::gltf
