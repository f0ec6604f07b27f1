#include "render/culling/cluster_culler.hpp"

#include <fmt/core.h>

#include "base/workgroups.hpp"
#include "render/embedded_shaders.hpp"

namespace raygauge {
namespace {

using gpu::Use;

// Of all instances together. A forward pass lists each twice, for up to six faces, and one dispatch must cover that.
constexpr uint64_t mostClusters = 600'000;
constexpr size_t itemsAtOnce = 1U << 19;

// Up to here, the CPU culls a still scene in less time than the GPU's extra passes and draws would take.
constexpr uint64_t fewClusters = 2048;

static_assert(static_cast<uint32_t>(ClusterCuller::Phase::Late) == shader::cullLate);

shader::CullView cullViewOf(const RasterView& view, float lodError) {
    const Ball reach = view.frustum.reach().value_or(Ball{.radius = shader::noRange});
    RasterView coarse = view;
    coarse.lodError = lodError;
    return {view.clipFromWorld, reach.center, reach.radius, view.size, coarse.errorPerDepth()};
}

}  // namespace

Culling chooseCulling(const gpu::Adapter& adapter, const PackedScene& scene, std::optional<Culling> wanted) {
    uint64_t clusters = 0;
    for (const PackedMesh& mesh : scene.geometry.meshes) clusters += uint64_t{mesh.chunks.count} * mesh.instances.count;
    const uint64_t limit = std::min<uint64_t>(mostClusters, adapter.limits.maxDrawIndirectCount / shader::probeFaces);
    if (!wanted) {
        const bool worthIt = !adapter.info.software && (clusters > fewClusters || !scene.scene.animations.empty());
        // Only the CPU can count a render pass's triangles, where they are limited.
        const bool able = adapter.capabilities.indirectCount && !adapter.capabilities.mostTrianglesInPass;
        return worthIt && able && clusters <= limit ? Culling::Occlusion : Culling::Cpu;
    }
    if (wanted == Culling::Cpu) return Culling::Cpu;
    if (!adapter.capabilities.indirectCount) {
        throw UnsupportedError("culling on the GPU needs drawIndirectCount, which the device lacks; try culling=cpu");
    }
    if (clusters > limit) {
        throw UnsupportedError(
            fmt::format("the scene has {} clusters, and the GPU culls up to {}; try culling=cpu", clusters, limit));
    }
    return *wanted;
}

struct ClusterCuller::Kernels {
    explicit Kernels(const gpu::Commands& setup)
        : cull(setup.device(), cullPass, embeddedShader("cull.comp")),
          writeDraws(setup.device(), cullPass, embeddedShader("write_draws.comp")) {}

    gpu::Kernel cull;
    gpu::Kernel writeDraws;
};

ClusterCuller::ClusterCuller(const RenderContext& context, Setup setup)
    : context_(context), kernels_(setup.shared.get<Kernels>(setup.commands)) {}

void ClusterCuller::clear() {
    batches_.clear();
    runs_.clear();
    forget();
}

void ClusterCuller::addBatch() {
    batches_.push_back({.firstRun = static_cast<uint32_t>(runs_.size()), .firstBlock = blockCount()});
}

void ClusterCuller::add(const Draw& draw) {
    const Range clusters = chunksIn(context_.state.geometry(), draw.triangles);
    shader::CullBatch& batch = batches_.back();
    runs_.push_back({batch.itemCount, clusters.first, clusters.count, draw.instances.first});
    ++batch.runCount;
    batch.itemCount += clusters.count * draw.instances.count;
}

uint32_t ClusterCuller::blockCount() const {
    return batches_.empty() ? 0
                            : batches_.back().firstBlock + divideUp(batches_.back().itemCount, shader::cullBlockSize);
}

size_t ClusterCuller::viewsAtOnce() const {
    return std::max<size_t>(itemsAtOnce / shader::cullBlockSize / std::max(blockCount(), 1U), 1);
}

shader::CullArguments ClusterCuller::uploadInputs(gpu::Commands& commands, std::span<const RasterView> views) {
    const SceneState& state = context_.state;
    std::vector<shader::CullView> cullViews;
    for (const RasterView& view : views) cullViews.push_back(cullViewOf(view, context_.recipe.settings.lodError));
    std::vector<shader::MeshBounds> bounds(state.deforms() ? state.geometry().meshes.size() : 0);
    for (uint32_t mesh = 0; mesh < bounds.size(); ++mesh) {
        bounds[mesh] = {{state.meshBounds(mesh).center(), 0.0F}, {state.meshBounds(mesh).halfExtent(), 0.0F}};
    }
    commands.barrier(Use::Anything, Use::Anything);  // earlier draws may still read the last call's results
    return {.clusters = context_.scene.clusters().addressWords(),
            .instances = context_.scene.addresses().instances,
            .meshBounds = meshBounds_.upload(commands, bounds),
            .views = views_.upload(commands, cullViews),
            .runs = runBuffer_.upload(commands, runs_),
            .batches = batchBuffer_.upload(commands, batches_),
            .batchCount = static_cast<uint32_t>(batches_.size())};
}

void ClusterCuller::cull(gpu::Commands& commands, std::span<const RasterView> views, Phase phase, glm::uvec2 pyramid) {
    if (runs_.empty()) return;
    shader::CullArguments arguments = uploadInputs(commands, views);
    arguments.phase = static_cast<uint32_t>(phase);
    arguments.pyramid = pyramid;
    if (phase != Phase::Only) {
        arguments.wasVisible = wasVisible_.reserve(commands, sizeof(uint32_t) * shader::cullBlockSize * blockCount());
        if (!std::exchange(knowsVisible_, true))
            commands->fillBuffer(wasVisible_.buffer().handle(), 0, VK_WHOLE_SIZE, 1);
    }
    dispatch(commands, arguments, static_cast<uint32_t>(views.size()));
}

void ClusterCuller::cullFaces(gpu::Commands& commands, std::span<const RasterView> faces) {
    if (!runs_.empty()) dispatch(commands, uploadInputs(commands, faces), 1);
}

void ClusterCuller::dispatch(gpu::Commands& commands, shader::CullArguments arguments, uint32_t rows) {
    const size_t blocks = size_t{blockCount()} * rows;
    arguments.survivors = survivors_.reserve(commands, sizeof(glm::uvec2) * shader::cullBlockSize * blocks);
    arguments.blockCounts = blockCounts_.reserve(commands, sizeof(uint32_t) * blocks);
    arguments.draws = draws_.reserve(commands, sizeof(shader::IndexedDraw) * shader::cullBlockSize * blocks);
    arguments.drawCounts = drawCounts_.reserve(commands, sizeof(uint32_t) * batches_.size() * rows);
    commands.barrier(Use::TransferWrite, Use::Storage);
    kernels_->cull.dispatch(commands, arguments, {blockCount(), rows});
    commands.barrier(Use::Storage, Use::Storage);
    kernels_->writeDraws.dispatch(commands, arguments, {blockCount(), rows});
    commands.barrier(Use::Storage, Use::SceneRead);
}

void ClusterCuller::draw(const vk::raii::CommandBuffer& buffer, size_t view, size_t batch) const {
    constexpr size_t stride = sizeof(shader::IndexedDraw);
    const size_t firstBlock = view * blockCount() + batches_[batch].firstBlock;
    buffer.drawIndexedIndirectCount(draws_.buffer().handle(), stride * shader::cullBlockSize * firstBlock,
                                    drawCounts_.buffer().handle(), sizeof(uint32_t) * (view * batches_.size() + batch),
                                    batches_[batch].itemCount, stride);
}

}  // namespace raygauge
