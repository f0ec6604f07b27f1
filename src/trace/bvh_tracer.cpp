#include "trace/bvh_updater.hpp"

namespace raygauge {
namespace {

constexpr std::string_view nodesLabel = "BVH nodes";
constexpr std::string_view trianglesLabel = "BVH triangles";

// The BVH in the scene's first pose, with the buffers of the parts that never change.
struct SharedBvh {
    SharedBvh(gpu::Commands& setup, const SceneState& state) : bvh(state.packed().buildBvh(state)) {
        std::vector<uint32_t> firstNodes(bvh.meshes.size());
        std::ranges::transform(bvh.meshes, firstNodes.begin(), &SceneBvh::MeshTree::root);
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
    BvhTracer(gpu::Commands& setup, std::shared_ptr<const SharedBvh> shared, const SceneState& state,
              GeometryBuffers geometry, const BvhShaders& shaders)
        : shared_(std::move(shared)) {
        if (!shared_->nodes) nodes_ = setup.createBuffer(nodesLabel, shared_->bvh.children);
        if (!shared_->triangles) triangles_ = setup.createBuffer(trianglesLabel, shared_->bvh.triangles);
        if (state.dynamic())
            updater_ = std::make_unique<BvhUpdater>(setup, state, shared_->bvh,
                                                    BvhUpdater::Buffers{nodes_, triangles_, geometry}, shaders);
    }

    void expose(shader::Addresses& addresses, std::vector<gpu::Binding>& /*bindings*/,
                std::span<uint32_t> constants) const override {
        addresses.bvhChildren = (shared_->nodes ? *shared_->nodes : nodes_).addressWords();
        addresses.bvhTriangles = (shared_->triangles ? *shared_->triangles : triangles_).addressWords();
        addresses.meshTable = shared_->roots.addressWords();
        constants[shader::constantMeshStack] = shared_->bvh.meshStack;
        constants[shader::constantInstanceStack] = shared_->bvh.instanceStack;
    }

    void refit(gpu::Commands& commands, const SceneState& state) override { updater_->update(commands, state); }

private:
    std::shared_ptr<const SharedBvh> shared_;
    gpu::Buffer nodes_;
    gpu::Buffer triangles_;
    std::unique_ptr<BvhUpdater> updater_;  // if anything moves
};

}  // namespace

std::unique_ptr<Tracer> createBvhTracer(gpu::Commands& setup, gpu::SharedResources& shared, const SceneState& state,
                                        GeometryBuffers geometry, const BvhShaders& shaders) {
    return std::make_unique<BvhTracer>(setup, shared.get<SharedBvh>(setup, state), state, geometry, shaders);
}

}  // namespace raygauge
