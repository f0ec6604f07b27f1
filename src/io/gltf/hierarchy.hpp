#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/gltf/tinygltf.hpp"

namespace raygauge::gltf {

/// The file's nodes that one of its scenes needs, parents first.
struct Hierarchy {
    struct Entry {
        size_t source = 0;               ///< The node's index in the file.
        std::optional<uint32_t> parent;  ///< Into `entries`.
        bool inScene = true;  ///< False for a joint from outside the scene, of which only the transform counts.
        bool visible = true;  ///< False if KHR_node_visibility hides the node or one of its ancestors.

        [[nodiscard]] bool showsMeshAndLight() const { return inScene && visible; }
    };

    std::vector<Entry> entries;
    std::vector<std::optional<uint32_t>> entryOfNode;  ///< By index in the file.
};

/// `scene` is a name or an index. Throws InputError if there is no such scene, or if the nodes do not form trees.
[[nodiscard]] Hierarchy hierarchyOf(const tinygltf::Model& model, const std::optional<std::string>& scene);

}  // namespace raygauge::gltf
