#pragma once

#include <vector>

#include "raygauge/pose.hpp"

namespace raygauge {

struct DeformedVertices {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;   // of unit length; empty if the primitive has none
    std::vector<glm::vec4> tangents;  // likewise
};

/// The space that deform() answers in. For a skinned node that is its first joint's, since glTF ignores the node's own
/// transform and world space would cost precision far from the origin.
[[nodiscard]] const glm::dmat4& worldFromMesh(const Pose& pose, uint32_t node);

/// One primitive of the node's mesh, with the node's morph weights and skin applied.
[[nodiscard]] DeformedVertices deform(const Pose& pose, uint32_t node, const Primitive& primitive);

/// Whether deform() changes anything in this pose. If not, the node shows its mesh as stored.
[[nodiscard]] bool hasOwnShape(const Pose& pose, uint32_t node);

}  // namespace raygauge
