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
constexpr size_t mostViewsAtOnce = 512;
constexpr size_t mostHistoryBytes = size_t{8} << 20;
constexpr size_t blockBytes = shader::cullBlockSize / 8;  // at a bit for each item

// Up to here, the CPU culls a still scene in less time than the GPU's extra passes and draws would take.
constexpr uint64_t fewClusters = 2048;

static_assert(static_cast<uint32_t>(ClusterCuller::Phase::Over) == shader::cullOver);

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

uint32_t ClusterCuller::firstBlockOf(size_t batch) const {
    return batch < batches_.size() ? batches_[batch].firstBlock : blockCount();
}

shader::CullBatch ClusterCuller::joinedBatch() const {
    return {.itemCount = blockCount() * shader::cullBlockSize};
}

size_t ClusterCuller::viewsAtOnce() const {
    return std::clamp<size_t>(itemsAtOnce / shader::cullBlockSize / std::max(blockCount(), 1U), 1, mostViewsAtOnce);
}

std::vector<shader::CullView> ClusterCuller::cullViewsOf(std::span<const RasterView> views) const {
    std::vector<shader::CullView> cullViews;
    cullViews.reserve(views.size());
    for (RasterView view : views) {
        const Ball reach = view.frustum.reach().value_or(Ball{.radius = shader::noRange});
        view.lodError = context_.recipe.settings.lodError;
        cullViews.push_back({view.clipFromWorld, reach.center, reach.radius, view.size, view.errorPerDepth()});
    }
    return cullViews;
}

void ClusterCuller::setCamera(gpu::Commands& commands, const RasterView& view) {
    uploadInputs(commands, cullViewsOf({&view, 1}));
    rows_ = 1;
    inputs_.tilePyramids = 0;
}

void ClusterCuller::setMaps(gpu::Commands& commands, std::span<const RasterView> views, std::span<const uint32_t> maps,
                            size_t mapCount) {
    const size_t historyRows = std::min(mostHistoryBytes / blockBytes / std::max(blockCount(), 1U), mapCount);
    if (std::exchange(historyRows_, historyRows) != historyRows) forget();
    std::vector<shader::CullView> cullViews = cullViewsOf(views);
    for (size_t i = 0; i < views.size(); ++i) cullViews[i].history = static_cast<uint32_t>(maps[i] % historyRows);
    uploadInputs(commands, cullViews);
    rows_ = static_cast<uint32_t>(views.size());
    inputs_.tilePyramids = 1;
}

void ClusterCuller::setFaces(gpu::Commands& commands, std::span<const RasterView> faces) {
    uploadInputs(commands, cullViewsOf(faces));
    rows_ = 1;
    inputs_.tilePyramids = 1;
}

void ClusterCuller::uploadInputs(gpu::Commands& commands, std::span<const shader::CullView> views) {
    if (runs_.empty()) return;
    const SceneState& state = context_.state;
    const bool followsMeshes = state.deforms() && state.levelsOfDetail() != nullptr;
    std::vector<shader::MeshBounds> bounds(followsMeshes ? state.geometry().meshes.size() : 0);
    for (uint32_t mesh = 0; mesh < bounds.size(); ++mesh) {
        bounds[mesh] = {{state.meshBounds(mesh).center(), 0.0F}, {state.meshBounds(mesh).halfExtent(), 0.0F}};
    }
    std::vector batches = batches_;
    batches.push_back(joinedBatch());

    commands.barrier(Use::Storage, Use::TransferWrite);  // an earlier step may still read the last ones
    inputs_ = {.clusters = context_.scene.clusters().addressWords(),
               .instances = context_.scene.addresses().instances,
               .meshBounds = meshBounds_.upload(commands, bounds),
               .views = views_.upload(commands, views),
               .runs = runBuffer_.upload(commands, runs_),
               .batches = batchBuffer_.upload(commands, batches),
               .batchCount = static_cast<uint32_t>(batches_.size())};
}

void ClusterCuller::reserveHistory(gpu::Commands& commands, shader::CullArguments& arguments) {
    arguments.wasVisible = wasVisible_.reserve(commands, blockBytes * blockCount() * historyRows_);
    arguments.drawnEarly = drawnEarly_.reserve(commands, blockBytes * blockCount() * rows_);
    if (!std::exchange(knowsVisible_, true)) commands->fillBuffer(wasVisible_.buffer().handle(), 0, VK_WHOLE_SIZE, ~0U);
}

void ClusterCuller::cull(gpu::Commands& commands, const Step& step) {
    if (runs_.empty()) return;
    const size_t blocks = size_t{blockCount()} * rows_;
    shader::CullArguments arguments = inputs_;
    arguments.phase = static_cast<uint32_t>(step.phase);
    arguments.pyramid = step.pyramid;
    arguments.firstBlock = step.batches ? firstBlockOf(step.batches->first) : 0;
    arguments.endBlock = step.batches ? firstBlockOf(step.batches->end()) : blockCount();
    arguments.survivors = survivors_.reserve(commands, sizeof(shader::Survivor) * shader::cullBlockSize * blocks);
    arguments.blockCounts = blockCounts_.reserve(commands, sizeof(uint32_t) * blocks);
    if (step.phase == Phase::Early || step.phase == Phase::Late) reserveHistory(commands, arguments);
    joined_ = step.joinsBatches;

    commands.barrier(Use::Anything, Use::Storage);  // earlier draws may still read the last step's results
    kernels_->cull.dispatch(commands, arguments, {blockCount(), rows_});
    commands.barrier(Use::Storage, Use::Storage);
    writeDraws(commands, arguments);
    commands.barrier(Use::Storage, Use::SceneRead);
}

// The batch that joins all others lies after them.
void ClusterCuller::writeDraws(gpu::Commands& commands, const shader::CullArguments& culled) {
    const size_t slots = size_t{shader::cullBlockSize} * blockCount() * rows_;
    const shader::WriteDrawsArguments arguments{
        .batches = batchBuffer_.buffer().addressWords(joined_ ? std::span(batches_).size_bytes() : 0),
        .survivors = culled.survivors,
        .blockCounts = culled.blockCounts,
        .draws = draws_.reserve(commands, sizeof(shader::IndexedDraw) * slots),
        .drawCounts = drawCounts_.reserve(commands, sizeof(uint32_t) * batches_.size() * rows_),
        .keptTriangles = context_.scene.keptTriangles().addressWords(),
        .batchCount = joined_ ? 1 : culled.batchCount};
    kernels_->writeDraws.dispatch(commands, arguments, {blockCount(), rows_});
}

void ClusterCuller::draw(const vk::raii::CommandBuffer& buffer, size_t view, size_t batch) const {
    constexpr size_t stride = sizeof(shader::IndexedDraw);
    const shader::CullBatch drawn = joined_ ? joinedBatch() : batches_[batch];
    const size_t firstBlock = view * blockCount() + drawn.firstBlock;
    const size_t count = joined_ ? view : view * batches_.size() + batch;
    buffer.drawIndexedIndirectCount(draws_.buffer().handle(), stride * shader::cullBlockSize * firstBlock,
                                    drawCounts_.buffer().handle(), sizeof(uint32_t) * count, drawn.itemCount, stride);
}

}  // namespace raygauge
