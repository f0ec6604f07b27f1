#include "pack/culling.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

namespace raygauge {
namespace {

using Visit = std::function<void(const Chunk&, Range instances)>;

constexpr uint32_t fewestChunksToCull = 16;

bool includes(Mobility mobility, const SceneState& state, uint32_t instance) {
    return mobility == Mobility::Any || state.moves(instance) == (mobility == Mobility::Moving);
}

void visitByChunk(const SceneState& state, const Frustum& frustum, const PackedMesh& mesh, Mobility mobility,
                  const Visit& visit) {
    for (uint32_t i = mesh.instances.first; i < mesh.instances.end(); ++i) {
        if (!includes(mobility, state, i) || !frustum.touches(state.instanceBounds()[i])) continue;
        const Frustum local = i == 0 ? frustum : frustum.inSpaceOf(state.worldFromObject(i));
        for (const Chunk& chunk : chunksAt(state.geometry(), mesh.chunks)) {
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
        for (const Chunk& chunk : chunksAt(state.geometry(), mesh.chunks)) visit(chunk, run);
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

// The GPU does the same in shaders/culling/cull.comp.
Range levelOfDetail(const SceneState& state, const RasterView& view, const Chunk& chunk, uint32_t instance) {
    const std::span<const shader::Cluster> clusters = state.levelsOfDetail()->clusters;
    const shader::Cluster* cluster = &clusters[&chunk - state.geometry().chunks.data()];
    const Box& mesh = state.meshBounds(state.instances()[instance].mesh);
    const Ball object = cluster->deforms != 0 ? Ball{mesh.center(), 0.5F * mesh.diagonal()}
                                              : Ball{cluster->objectCenter, cluster->objectRadius};
    const glm::mat4 placing = state.worldFromObject(instance);
    const float scale = std::max({glm::length(placing[0]), glm::length(placing[1]), glm::length(placing[2])});
    const glm::vec4 depthRow = glm::transpose(view.clipFromWorld)[3];
    const float nearest = glm::dot(depthRow, placing * glm::vec4(object.center, 1.0F)) -
                          glm::length(glm::vec3(depthRow)) * scale * object.radius;
    const float allowed = std::min(view.errorPerDepth() * nearest / scale, shader::noRange);
    while (cluster->coarserError < allowed) cluster = &clusters[cluster->coarser];
    return {cluster->firstTriangle, cluster->triangleCount};
}

}  // namespace

Frustum::Frustum(const glm::mat4& clipFromWorld, const std::optional<Ball>& reach) : reach_(reach) {
    const glm::mat4 row = glm::transpose(clipFromWorld);
    planes_ = {row[3] + row[0], row[3] - row[0], row[3] + row[1], row[3] - row[1], row[3] - row[2]};
}

bool Frustum::touches(const Box& box) const {
    if (box.empty() || (reach_ && !reach_->overlaps(box))) return false;
    const glm::vec4 center(box.center(), 1.0F);
    const glm::vec3 halfExtent = box.halfExtent();
    return std::ranges::all_of(planes_, [&](const glm::vec4& plane) {
        return glm::dot(plane, center) + glm::dot(glm::vec3(magnitudes(plane)), halfExtent) >= 0.0F;
    });
}

Frustum Frustum::inSpaceOf(const glm::mat4& worldFromObject) const {
    Frustum local = *this;
    local.reach_.reset();
    for (glm::vec4& plane : local.planes_) plane = plane * worldFromObject;
    return local;
}

float RasterView::errorPerDepth() const {
    if (lodError == 0.0F) return 0.0F;
    return 2.0F * lodError / (static_cast<float>(size.y) * glm::length(glm::vec3(glm::transpose(clipFromWorld)[1])));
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

void forEachLevelOfDetail(const SceneState& state, const RasterView& view, const Chunk& chunk, Range instances,
                          const std::function<void(const Draw&)>& visit) {
    Draw run{chunk.triangles, instances};
    if (view.lodError > 0.0F) run.instances.count = 0;
    while (run.instances.end() < instances.end()) {
        const Range triangles = levelOfDetail(state, view, chunk, run.instances.end());
        if (triangles != run.triangles) {
            if (run.instances.count > 0 && run.triangles.count > 0) visit(run);
            run = {triangles, {run.instances.end(), 0}};
        }
        ++run.instances.count;
    }
    if (run.triangles.count > 0) visit(run);
}

void DrawList::collect(const SceneState& state, const RasterView& view, Surfaces surfaces, Mobility mobility) {
    for (Batch& batch : batches_) batch.draws.clear();
    triangleCount_ = 0;
    std::vector<Draw>* draws = nullptr;
    const std::function append = [&](const Draw& draw) {
        triangleCount_ += uint64_t{draw.triangles.count} * draw.instances.count;
        if (!draws->empty() && draws->back().instances == draw.instances &&
            draws->back().triangles.end() == draw.triangles.first) {
            draws->back().triangles.count += draw.triangles.count;
        } else {
            draws->push_back(draw);
        }
    };
    const auto add = [&](const Chunk& chunk, Range instances) {
        if (!includes(surfaces, state, chunk)) return;
        const bool alpha = (chunk.triangleClass & shader::triangleAlpha) != 0;
        const CulledSide side = culledSide(state, chunk, instances);
        draws = &std::ranges::find_if(batches_, [&](auto& batch) {
                     return batch.alpha == alpha && batch.side == side;
                 })->draws;
        forEachLevelOfDetail(state, view, chunk, instances, append);
    };
    forEachVisible(state, view.frustum, add, mobility);
}

}  // namespace raygauge
