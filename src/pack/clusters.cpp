#include "pack/clusters.hpp"

#include "pack/packed_scene.hpp"

namespace raygauge {

std::vector<shader::Cluster> clustersOf(const PackedGeometry& geometry) {
    std::vector<shader::Cluster> clusters;
    for (const PackedObject& object : objectsOf(geometry)) {
        for (const Chunk& chunk : chunksAt(geometry, object.chunks)) {
            clusters.push_back({.center = chunk.bounds.center(),
                                .firstTriangle = chunk.triangles.first,
                                .halfExtent = chunk.bounds.halfExtent(),
                                .triangleCount = chunk.triangles.count,
                                .objectCenter = object.bounds.center(),
                                .objectRadius = 0.5F * object.bounds.diagonal(),
                                .coarserError = shader::noRange,
                                .deforms = geometry.meshes[object.mesh].deforms ? 1U : 0U});
        }
    }
    return clusters;
}

}  // namespace raygauge
