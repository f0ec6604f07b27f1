#include "render/first_hit/provoking_vertices.hpp"

#include <algorithm>

namespace raygauge {

ProvokingMesh withProvokingVertices(std::span<const uint32_t> indices, size_t vertexCount) {
    constexpr uint32_t none = ~0U;
    constexpr size_t window = 1024;  // an older copy is in no cache, and would widen the draw's range of vertices
    ProvokingMesh mesh;
    mesh.indices.reserve(indices.size());
    std::vector<uint32_t> latestCopy(vertexCount, none);
    const auto hasCopy = [&](uint32_t vertex) {
        return latestCopy[vertex] != none && mesh.vertices.size() - latestCopy[vertex] <= window;
    };
    const auto hasFreeCopy = [&](uint32_t vertex) {
        return hasCopy(vertex) && mesh.vertices[latestCopy[vertex]].y == none;
    };
    // Best is a copy that starts no triangle yet, and next a vertex that needs a copy anyway.
    const auto costToStartWith = [&](uint32_t vertex) { return std::pair(!hasFreeCopy(vertex), hasCopy(vertex)); };

    for (uint32_t triangle = 0; triangle < indices.size() / 3; ++triangle) {
        const std::span corners = indices.subspan(size_t{3} * triangle, 3);
        const auto start = std::ranges::min_element(corners, {}, costToStartWith) - corners.begin();
        for (int i = 0; i < 3; ++i) {
            const uint32_t vertex = corners[(start + i) % 3];
            if (i == 0 ? !hasFreeCopy(vertex) : !hasCopy(vertex)) {
                latestCopy[vertex] = static_cast<uint32_t>(mesh.vertices.size());
                mesh.vertices.emplace_back(vertex, none);
            }
            if (i == 0) mesh.vertices[latestCopy[vertex]].y = triangle;
            mesh.indices.push_back(latestCopy[vertex]);
        }
    }
    return mesh;
}

}  // namespace raygauge
