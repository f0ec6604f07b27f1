#include "pack/packed_scene.hpp"

#include <algorithm>

#include "raygauge/prepared_scene.hpp"

namespace raygauge {

PreparedScene PreparedScene::adopt(std::shared_ptr<const PackedScene> packed) {
    return {Adopted{}, std::move(packed)};
}

const Scene& PreparedScene::scene() const {
    return packed_->scene;
}

float PreparedScene::exposure() const {
    return packed_->exposure;
}

std::vector<PackedObject> objectsOf(const PackedGeometry& geometry) {
    std::vector<PackedObject> objects;
    for (uint32_t mesh = 0; mesh < geometry.meshes.size(); ++mesh) {
        const Range chunks = geometry.meshes[mesh].chunks;
        for (uint32_t index = chunks.first; index < chunks.end(); ++index) {
            const Chunk& chunk = geometry.chunks[index];
            const bool continues = index > chunks.first && chunk.material == objects.back().material &&
                                   chunk.node == geometry.chunks[index - 1].node;
            if (!continues) objects.push_back({mesh, chunk.material, {index, 0}, {chunk.triangles.first, 0}});
            ++objects.back().chunks.count;
            objects.back().triangles.count += chunk.triangles.count;
            objects.back().bounds.grow(chunk.bounds);
        }
    }
    return objects;
}

Range chunksIn(const PackedGeometry& geometry, Range triangles) {
    const auto chunkAt = [&](uint32_t triangle) {
        const auto start = [](const Chunk& chunk) { return chunk.triangles.first; };
        return static_cast<uint32_t>(std::ranges::lower_bound(geometry.chunks, triangle, {}, start) -
                                     geometry.chunks.begin());
    };
    const uint32_t first = chunkAt(triangles.first);
    return {first, chunkAt(triangles.end()) - first};
}

}  // namespace raygauge
