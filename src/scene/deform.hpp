#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "raygauge/pose.hpp"

namespace raygauge {

struct DeformedVertices {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;   // of unit length; empty if the primitive has none
    std::vector<glm::vec4> tangents;  // likewise
    std::vector<bool> hidden;         // vertices whose joints are all scaled to zero; empty without a skin

    /// Whether joints that are scaled to zero have shrunk this triangle to nothing.
    [[nodiscard]] bool hides(std::span<const uint32_t> corners) const {
        return !hidden.empty() && std::ranges::all_of(corners, [&](uint32_t vertex) { return hidden[vertex]; });
    }
};

/// The space that deform() answers in. glTF ignores the transform of a skinned node, and world space would cost
/// precision far from the origin, so there it is a frame that travels and turns with the skeleton but has no scale.
[[nodiscard]] glm::dmat4 worldFromMesh(const Pose& pose, uint32_t node);

/// For each joint of the node's skin, from the bind pose to that space. Empty without a skin.
[[nodiscard]] std::vector<glm::mat4> jointMatrices(const Pose& pose, uint32_t node);

/// One primitive of the node's mesh, with the node's morph weights and skin applied.
[[nodiscard]] DeformedVertices deform(const Pose& pose, uint32_t node, const Primitive& primitive);

/// Whether deform() changes anything in this pose. If not, the node shows its mesh as stored.
[[nodiscard]] bool hasOwnShape(const Pose& pose, uint32_t node);

}  // namespace raygauge
