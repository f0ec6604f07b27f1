#include "trace/scene_bvh.hpp"
#include "trace/tracer.hpp"
#include "trace/upload_range.hpp"

namespace raygauge {
namespace {

constexpr std::string_view nodesLabel = "BVH nodes";
constexpr std::string_view trianglesLabel = "BVH triangles";

// The BVH in the scene's first pose, with the buffers of the parts that never change.
struct SharedBvh {
    SharedBvh(gpu::Commands& setup, const SceneState& state) : bvh(buildSceneBvh(state)) {
        std::vector<uint32_t> firstNodes(bvh.meshes.size());
        std::ranges::transform(bvh.meshes, firstNodes.begin(), [](const auto& mesh) { return mesh.children.first; });
        roots = setup.createBuffer("BVH roots", firstNodes);
        if (!state.dynamic()) nodes = setup.createBuffer(nodesLabel, std::exchange(bvh.children, {}));
        if (!state.deforms()) triangles = setup.createBuffer(trianglesLabel, std::exchange(bvh.triangles, {}));
    }

    SceneBvh bvh;  // without the parts that are in the buffers
    gpu::Buffer roots;
    std::optional<gpu::Buffer> nodes;
    std::optional<gpu::Buffer> triangles;
};

class BvhTracer final : public Tracer {
public:
    BvhTracer(gpu::Commands& setup, std::shared_ptr<const SharedBvh> shared)
        : shared_(std::move(shared)), bvh_(shared_->bvh) {
        if (!shared_->nodes) nodes_ = setup.createBuffer(nodesLabel, bvh_.children);
        if (!shared_->triangles) triangles_ = setup.createBuffer(trianglesLabel, bvh_.triangles);
    }

    void expose(shader::Addresses& addresses, std::vector<gpu::Binding>& /*bindings*/,
                std::span<uint32_t> constants) const override {
        addresses.bvhChildren = (shared_->nodes ? *shared_->nodes : nodes_).addressWords();
        addresses.bvhTriangles = (shared_->triangles ? *shared_->triangles : triangles_).addressWords();
        addresses.meshTable = shared_->roots.addressWords();
        constants[shader::constantMeshStack] = bvh_.meshStack;
        constants[shader::constantInstanceStack] = bvh_.instanceStack;
    }

    void refit(gpu::Commands& commands, const SceneState& state) override {
        for (const SceneState::DeformedMesh& deformed : state.changes().deformed) {
            refitMesh(bvh_, state.geometry(), deformed);
            uploadRange(commands, nodes_, bvh_.children, bvh_.meshes[deformed.mesh].children);
            uploadRange(commands, triangles_, bvh_.triangles, bvh_.meshes[deformed.mesh].triangles);
        }
        raygauge::refit(bvh_.children, bvh_.instanceTree,
                        [&](uint32_t instance) { return state.instanceBounds()[instance]; });
        uploadRange(commands, nodes_, bvh_.children, bvh_.instanceTree);
        commands.barrier(gpu::Use::TransferWrite, gpu::Use::SceneRead);
    }

private:
    std::shared_ptr<const SharedBvh> shared_;
    SceneBvh bvh_;
    gpu::Buffer nodes_;
    gpu::Buffer triangles_;
};

}  // namespace

std::unique_ptr<Tracer> createBvhTracer(gpu::Commands& setup, gpu::SharedResources& shared, const SceneState& state) {
    return std::make_unique<BvhTracer>(setup, shared.get<SharedBvh>(setup, state));
}

}  // namespace raygauge
