#include "measure/subdivide.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/parallel.hpp"

namespace raygauge {
namespace {

using Edge = std::pair<uint32_t, uint32_t>;

template <typename Attribute>
void appendMidpoints(std::vector<Attribute>& values, const std::vector<Edge>& edges) {
    if (values.empty()) return;
    values.reserve(values.size() + edges.size());
    for (const auto& [a, b] : edges) values.push_back((values[a] + values[b]) * 0.5F);
}

/// Rewrites the indices, and returns the edge that each new vertex halves.
std::vector<Edge> splitTriangles(Primitive& primitive) {
    std::vector<Edge> edges;
    std::unordered_map<uint64_t, uint32_t> vertexOnEdge;
    const auto midpoint = [&](uint32_t a, uint32_t b) {
        const uint64_t key = uint64_t{std::min(a, b)} << 32U | std::max(a, b);
        const auto [entry, isNew] =
            vertexOnEdge.try_emplace(key, static_cast<uint32_t>(primitive.positions.size() + edges.size()));
        if (isNew) edges.emplace_back(a, b);
        return entry->second;
    };

    std::vector<uint32_t> indices;
    indices.reserve(primitive.indices.size() * 4);
    for (size_t first = 0; first < primitive.indices.size(); first += 3) {
        const uint32_t a = primitive.indices[first];
        const uint32_t b = primitive.indices[first + 1];
        const uint32_t c = primitive.indices[first + 2];
        const uint32_t ab = midpoint(a, b);
        const uint32_t bc = midpoint(b, c);
        const uint32_t ca = midpoint(c, a);
        indices.insert(indices.end(), {a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca});
    }
    primitive.indices = std::move(indices);
    return edges;
}

void subdivide(Primitive& primitive) {
    const std::vector<Edge> edges = splitTriangles(primitive);
    appendMidpoints(primitive.positions, edges);
    appendMidpoints(primitive.normals, edges);
    appendMidpoints(primitive.tangents, edges);
    appendMidpoints(primitive.colors, edges);
    for (std::vector<glm::vec2>& uvs : primitive.uvs) appendMidpoints(uvs, edges);
    for (MorphTarget& target : primitive.targets) {
        appendMidpoints(target.positions, edges);
        appendMidpoints(target.normals, edges);
        appendMidpoints(target.tangents, edges);
    }
    // Joints cannot be averaged, so a midpoint follows one end of its edge.
    for (std::vector<JointWeights>& influences : primitive.influences) {
        for (const Edge& edge : edges) influences.push_back(influences[edge.first]);
    }
}

}  // namespace

void subdivide(Scene& scene) {
    parallelFor(scene.meshes.size(), [&](size_t mesh) {
        for (Primitive& primitive : scene.meshes[mesh].primitives) subdivide(primitive);
    });
}

}  // namespace raygauge
