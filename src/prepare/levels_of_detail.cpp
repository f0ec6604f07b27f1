#include <meshoptimizer.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "prepare/stages.hpp"

namespace raygauge {
namespace {

constexpr size_t fewestTrianglesToSimplify = 16;

struct Level {
    std::vector<uint32_t> indices;
    float error = 0.0F;
};

// Each level has about half the triangles of the one before. Open borders stay, since other objects meet them.
std::vector<Level> simplify(const PackedGeometry& geometry, Range triangles) {
    const auto own = std::span(geometry.indices).subspan(size_t{3} * triangles.first, size_t{3} * triangles.count);
    const auto [lowest, highest] = std::ranges::minmax(own);
    const float* positions = &geometry.vertices.positions[lowest].position.x;
    const size_t vertices = highest - lowest + 1;
    constexpr size_t stride = sizeof(shader::VertexPosition);
    const float metres = meshopt_simplifyScale(positions, vertices, stride);

    std::vector<uint32_t> finer(own.begin(), own.end());
    for (uint32_t& index : finer) index -= lowest;
    std::vector<Level> levels;
    for (float total = 0.0F; finer.size() / 3 >= fewestTrianglesToSimplify;) {
        std::vector<uint32_t> coarser(finer.size());
        float error = 0.0F;
        coarser.resize(meshopt_simplify(coarser.data(), finer.data(), finer.size(), positions, vertices, stride,
                                        finer.size() / 6 * 3, 1.0F, meshopt_SimplifyLockBorder, &error));
        if (coarser.empty() || coarser.size() > finer.size() * 4 / 5) break;
        total += error * metres;
        Level& level = levels.emplace_back(Level{coarser, total});
        meshopt_spatialSortTriangles(level.indices.data(), coarser.data(), coarser.size(), positions, vertices, stride);
        for (uint32_t& index : level.indices) index += lowest;
        finer = std::move(coarser);
    }
    return levels;
}

// Cluster i of the level takes the place of cluster i of the one before, whose others give way to empty ones.
Range appendLevel(LevelsOfDetail& out, const PackedGeometry& geometry, Range finer, const Level& level) {
    const auto first = static_cast<uint32_t>(out.clusters.size());
    std::span left(level.indices);
    for (uint32_t index = finer.first; index < finer.end(); ++index) {
        const std::span corners = left.first(std::min<size_t>(left.size(), 3 * chunkTriangles));
        left = left.subspan(corners.size());
        Box bounds;
        for (const uint32_t vertex : corners) bounds.grow(geometry.vertices.positions[vertex].position);

        shader::Cluster cluster = out.clusters[index];
        cluster.firstTriangle = static_cast<uint32_t>(out.indices.size() / 3);
        cluster.triangleCount = static_cast<uint32_t>(corners.size() / 3);
        cluster.center = bounds.center();
        cluster.halfExtent = glm::max(bounds.halfExtent(), 0.0F);
        out.clusters[index].coarser = static_cast<uint32_t>(out.clusters.size());
        out.clusters[index].coarserError = level.error;
        out.clusters.push_back(cluster);
        out.indices.insert(out.indices.end(), corners.begin(), corners.end());
    }
    return {first, finer.count};
}

}  // namespace

LevelsOfDetail buildLevelsOfDetail(const PackedScene& packed) {
    const PackedGeometry& geometry = packed.geometry;
    const std::vector<PackedObject> objects = objectsOf(geometry);
    std::vector<std::vector<Level>> levels(objects.size());
    parallelFor(objects.size(), [&](size_t index) {
        // A ray that goes on through a coarse pane would meet the real one too.
        const Material& material = packed.scene.materials[objects[index].material];
        if (material.transmission == 0.0F && !dimsShadows(material))
            levels[index] = simplify(geometry, objects[index].triangles);
    });

    LevelsOfDetail out{clustersOf(geometry), geometry.indices};
    for (size_t index = 0; index < objects.size(); ++index) {
        const auto first = static_cast<uint32_t>(out.indices.size() / 3);
        Range clusters = objects[index].chunks;
        for (const Level& level : levels[index]) clusters = appendLevel(out, geometry, clusters, level);
        const auto count = static_cast<uint32_t>(out.indices.size() / 3) - first;
        if (count > 0) out.coarseTriangles[objects[index].triangles.first] = {first, count};
    }
    return out;
}

}  // namespace raygauge
