#include "pack/culling.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

namespace raygauge {
namespace {

using Visit = std::function<void(const Chunk&, Range instances)>;

constexpr uint32_t fewestChunksToCull = 16;

std::span<const Chunk> chunksOf(const SceneState& state, const PackedMesh& mesh) {
    return std::span(state.geometry().chunks).subspan(mesh.chunks.first, mesh.chunks.count);
}

bool includes(Mobility mobility, const SceneState& state, uint32_t instance) {
    return mobility == Mobility::Any || state.moves(instance) == (mobility == Mobility::Moving);
}

void visitByChunk(const SceneState& state, const Frustum& frustum, const PackedMesh& mesh, Mobility mobility,
                  const Visit& visit) {
    for (uint32_t i = mesh.instances.first; i < mesh.instances.end(); ++i) {
        if (!includes(mobility, state, i) || !frustum.touches(state.instanceBounds()[i])) continue;
        const Frustum local = i == 0 ? frustum : frustum.inSpaceOf(state.worldFromObject(i));
        for (const Chunk& chunk : chunksOf(state, mesh)) {
            if (local.touches(chunk.bounds)) visit(chunk, {i, 1});
        }
    }
}

// Neighbours share an instanced draw.
void visitByInstance(const SceneState& state, const Frustum& frustum, const PackedMesh& mesh, Mobility mobility,
                     const Visit& visit) {
    Range run;
    const auto flush = [&] {
        if (run.count == 0) return;
        for (const Chunk& chunk : chunksOf(state, mesh)) visit(chunk, run);
    };
    for (uint32_t i = mesh.instances.first; i < mesh.instances.end(); ++i) {
        if (!includes(mobility, state, i) || !frustum.touches(state.instanceBounds()[i])) continue;
        if (i != run.end() || state.instances()[i].mirrored != state.instances()[run.first].mirrored) {
            flush();
            run = {i, 0};
        }
        ++run.count;
    }
    flush();
}

}  // namespace

Frustum::Frustum(const glm::mat4& clipFromWorld, const std::optional<Box>& limit) : limit_(limit) {
    const glm::mat4 row = glm::transpose(clipFromWorld);
    planes_ = {row[3] + row[0], row[3] - row[0], row[3] + row[1], row[3] - row[1], row[3] - row[2]};
}

bool Frustum::touches(const Box& box) const {
    if (box.empty() || (limit_ && !limit_->overlaps(box))) return false;
    const glm::vec4 center(box.center(), 1.0F);
    const glm::vec3 halfExtent = box.halfExtent();
    return std::ranges::all_of(planes_, [&](const glm::vec4& plane) {
        return glm::dot(plane, center) + glm::dot(glm::abs(glm::vec3(plane)), halfExtent) >= 0.0F;
    });
}

Frustum Frustum::inSpaceOf(const glm::mat4& worldFromObject) const {
    Frustum local = *this;
    local.limit_.reset();
    for (glm::vec4& plane : local.planes_) plane = plane * worldFromObject;
    return local;
}

void forEachVisible(const SceneState& state, const Frustum& frustum, const Visit& visit, Mobility mobility) {
    for (const PackedMesh& mesh : state.geometry().meshes) {
        const bool merged = mesh.instances.first == 0;
        const bool byChunk = merged || (mesh.chunks.count >= fewestChunksToCull && !mesh.deforms);
        (byChunk ? visitByChunk : visitByInstance)(state, frustum, mesh, mobility, visit);
    }
}

CulledSide culledSide(const SceneState& state, const Chunk& chunk, Range instances) {
    if ((chunk.triangleClass & shader::triangleDoubleSided) != 0) return CulledSide::None;
    return state.instances()[instances.first].mirrored != 0 ? CulledSide::Front : CulledSide::Back;
}

bool includes(Surfaces surfaces, const SceneState& state, const Chunk& chunk) {
    if (surfaces == Surfaces::All) return true;
    return dimsShadows(state.packed().scene.materials[chunk.material]) == (surfaces == Surfaces::SeeThrough);
}

void DrawList::collect(const SceneState& state, const Frustum& frustum, Surfaces surfaces, Mobility mobility) {
    for (auto& sides : draws_) {
        for (std::vector<Draw>& draws : sides) draws.clear();
    }
    triangleCount_ = 0;
    const auto add = [&](const Chunk& chunk, Range instances) {
        if (!includes(surfaces, state, chunk)) return;
        triangleCount_ += uint64_t{chunk.triangles.count} * instances.count;
        const auto side = static_cast<size_t>(culledSide(state, chunk, instances));
        std::vector<Draw>& draws = draws_[chunk.triangleClass & shader::triangleAlpha][side];
        if (!draws.empty() && draws.back().instances.first == instances.first &&
            draws.back().triangles.end() == chunk.triangles.first) {
            draws.back().triangles.count += chunk.triangles.count;
        } else {
            draws.push_back({chunk.triangles, instances});
        }
    };
    forEachVisible(state, frustum, add, mobility);
}

}  // namespace raygauge
