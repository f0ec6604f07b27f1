#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

namespace raygauge {

/// A mesh in which each triangle starts with a vertex that starts no other. That vertex can then tell the fragment
/// shader which triangle it is, without gl_PrimitiveID, which is slow or absent on phones.
struct ProvokingMesh {
    std::vector<uint32_t> indices;     // the same triangles in the same order, each perhaps rotated
    std::vector<glm::uvec2> vertices;  // the original vertex, and the triangle that this one starts, if any
};

/// Vertices are numbered as they are first used, since a Mali shades them in aligned groups of four. A smooth mesh
/// gets little more than one to a triangle.
[[nodiscard]] ProvokingMesh withProvokingVertices(std::span<const uint32_t> indices, size_t vertexCount);

}  // namespace raygauge
