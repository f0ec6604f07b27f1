// Culls the casters' clusters for many maps at once on the GPU, with or without a depth pyramid of each map.
#include "pack/pass_times.hpp"
#include "render/culling/cluster_culler.hpp"
#include "render/culling/tile_pyramids.hpp"
#include "render/shadows/casters.hpp"

namespace raygauge {
namespace {

// Both faces of a caster are drawn, so only the alpha test sets batches apart.
constexpr uint32_t opaqueBatch = 0;
constexpr uint32_t alphaBatch = 1;

// All casters of one kind, listed once.
struct CasterList {
    CasterList(const RenderContext& context, Setup setup, Mobility casters) : culler(context, setup) {
        DrawList list;
        list.collect(context.state, {}, Surfaces::All, casters);
        triangles = list.triangleCount();
        for (const uint32_t index : {opaqueBatch, alphaBatch}) {
            culler.addBatch();
            for (const DrawList::Batch& batch : list.batches()) {
                if (batch.alpha != (index == alphaBatch)) continue;
                for (const Draw& draw : batch.draws) culler.add(draw);
            }
        }
    }

    ClusterCuller culler;
    uint64_t triangles = 0;
};

class GpuCulledCasters final : public ShadowCasters {
public:
    GpuCulledCasters(const RenderContext& context, Setup setup, const gpu::Image& atlas, size_t mapCount)
        : target_(context, atlas), mapCount_(mapCount) {
        if (cullsMapsByDepth(context.device, context.recipe.settings))
            pyramids_.emplace(context.device, shadowMapPass, atlas);
        for (const Mobility casters : {Mobility::Any, Mobility::Still, Mobility::Moving}) {
            if (casters == Mobility::Any || context.state.dynamic())
                lists_.try_emplace(casters, context, setup, casters);
        }
    }

    void draw(gpu::Commands& commands, Mobility casters, std::span<const ShadowDraw> maps) override {
        while (!maps.empty()) {
            CasterList& list = lists_.at(casters);
            const std::span some = maps.first(std::min(maps.size(), list.culler.viewsAtOnce()));
            maps = maps.subspan(some.size());
            setMaps(commands, list.culler, some);
            if (pyramids_ && casters != Mobility::Moving && !list.culler.isEmpty(opaqueBatch)) {
                drawInTwoPhases(commands, list, some);
            } else {
                drawInOnePhase(commands, list, some, loadFor(casters));
            }
        }
    }

    void forgetEarlierFrames() override {
        for (auto& [casters, list] : lists_) list.culler.forget();
    }

private:
    using Phase = ClusterCuller::Phase;

    // A batch of the culler's, and the pipeline that draws it.
    struct Layer {
        uint32_t batch;
        bool alphaTested;
    };

    void setMaps(gpu::Commands& commands, ClusterCuller& culler, std::span<const ShadowDraw> maps) const {
        std::vector<RasterView> views;
        std::vector<uint32_t> numbers;
        views.reserve(maps.size());
        for (const ShadowDraw& map : maps) {
            views.push_back({map.clipFromWorld, map.frustum, glm::uvec2(map.size)});
            numbers.push_back(map.map);
        }
        culler.setMaps(commands, views, numbers, mapCount_);
    }

    [[nodiscard]] glm::uvec2 buildPyramids(gpu::Commands& commands, std::span<const ShadowDraw> maps) {
        std::vector<shader::DepthTile> tiles;
        for (const ShadowDraw& map : maps) tiles.push_back({map.corner, map.size});
        return pyramids_->build(commands, tiles);  // NOLINT(*-unchecked-optional-access): the callers have checked
    }

    // Where the tiles are kept, they hold the still casters, and those may hide the moving ones.
    void drawInOnePhase(gpu::Commands& commands, CasterList& list, std::span<const ShadowDraw> maps,
                        vk::AttachmentLoadOp load) {
        ClusterCuller::Step step;
        if (pyramids_ && load == vk::AttachmentLoadOp::eLoad) step = {Phase::Over, buildPyramids(commands, maps)};
        list.culler.cull(commands, step);
        std::vector<Layer> layers;
        for (const uint32_t batch : {opaqueBatch, alphaBatch}) {
            if (!list.culler.isEmpty(batch)) layers.push_back({batch, batch == alphaBatch});
        }
        drawGroups(commands, list.culler, maps, load, layers, list.triangles);
    }

    // First the opaque clusters that each map showed when it was last drawn, and then what they leave in sight. Few of
    // those are opaque, so they go with the alpha-tested ones, and a map takes two draws as it does in one phase.
    void drawInTwoPhases(gpu::Commands& commands, CasterList& list, std::span<const ShadowDraw> maps) {
        ClusterCuller& culler = list.culler;
        const uint64_t triangles = list.triangles / 2;  // no cluster is drawn in both
        culler.cull(commands, {.phase = Phase::Early, .batches = Range{opaqueBatch, 1}});
        drawGroups(commands, culler, maps, vk::AttachmentLoadOp::eClear, std::array{Layer{opaqueBatch, false}},
                   triangles);
        culler.cull(commands, {.phase = Phase::Late, .pyramid = buildPyramids(commands, maps), .joinsBatches = true});
        drawGroups(commands, culler, maps, vk::AttachmentLoadOp::eLoad,
                   std::array{Layer{0, !culler.isEmpty(alphaBatch)}}, triangles);
    }

    // Each pipeline is bound once for a group. `triangles` is the most that one map may take.
    void drawGroups(gpu::Commands& commands, const ClusterCuller& culler, std::span<const ShadowDraw> maps,
                    vk::AttachmentLoadOp load, std::span<const Layer> layers, uint64_t triangles) const {
        for (const std::span<const ShadowDraw> group : target_.groupsOf(maps, triangles)) {
            if (commands.dueForSplit()) commands.split();
            target_.begin(commands, group, load);
            for (const auto& [batch, alphaTested] : layers) {
                target_.pipelines().bind(commands, alphaTested);
                for (const ShadowDraw& map : group) {
                    target_.select(commands, map);
                    culler.draw(*commands, &map - maps.data(), batch);
                }
            }
            commands->endRenderPass();
            commands.countTriangles(triangles * group.size());
        }
    }

    AtlasTarget target_;
    size_t mapCount_;
    std::optional<TilePyramids> pyramids_;
    std::map<Mobility, CasterList> lists_;
};

}  // namespace

std::unique_ptr<ShadowCasters> createGpuCulledCasters(const RenderContext& context, Setup setup,
                                                      const gpu::Image& atlas, size_t mapCount) {
    return std::make_unique<GpuCulledCasters>(context, setup, atlas, mapCount);
}

}  // namespace raygauge
