#pragma once

#include "gpu/recording.hpp"
#include "render/culling/cluster_culler.hpp"
#include "render/culling/tile_pyramids.hpp"
#include "render/forward/forward_pipelines.hpp"

namespace raygauge {

/// Whether one pass draws all the faces of a probe.
[[nodiscard]] bool drawsWholeCubeMaps(const gpu::Device& device, const ProbePlan& plan);

/// Draws a ForwardList into one target. In the tuned mode its commands are recorded once, as indirect draws with room
/// to spare, and a frame only rewrites their arguments. Where the GPU culls, it writes those arguments itself.
class ForwardPass {
public:
    /// Without `probe`, the target is the camera's image. Without `plan`, there are no probes to show.
    ForwardPass(const RenderContext& context, Setup setup, const ProbePlan* plan, gpu::Program program,
                gpu::RenderPass pass, std::optional<uint32_t> probe);

    [[nodiscard]] const gpu::RenderPass& renderPass() const { return pass_; }
    [[nodiscard]] ForwardList& list() { return list_; }
    [[nodiscard]] ForwardPipelines createPipelines(Surfaces surfaces) const;

    /// Call once the list is collected. It leaves the barrier to the caller.
    void upload(gpu::Commands& commands, const ForwardPipelines& pipelines);
    void record(gpu::Commands& commands, const ForwardPipelines& pipelines, const vk::Rect2D& area) const;
    /// These three draw a probe, in a new submission if the last one has had its share of work.
    void recordCubeMap(gpu::Commands& commands, const ForwardPipelines& pipelines) const;
    /// In place of upload and recordCubeMap, where the GPU culls. The occluders' depth is drawn first, and the rest is
    /// culled by its pyramids. `resumed` is like the pass that this was created with, but loads the depth that it
    /// stores.
    void recordCubeMap(gpu::Commands& commands, const ForwardPipelines& pipelines, TilePyramids& pyramids,
                       const gpu::RenderPass& resumed);
    /// `pass` must be like the one that this was created with.
    void recordFace(gpu::Commands& commands, const ForwardPipelines& pipelines, const gpu::RenderPass& pass,
                    uint32_t face) const;

private:
    struct Replay {
        std::array<Range, ForwardList::batchCount> slots;
        gpu::Buffer arguments;
        std::optional<gpu::Recording> recording;
    };

    [[nodiscard]] uint32_t faceCount() const;
    void countProbeWork(gpu::Commands& commands) const;
    void listForGpu(gpu::Commands& commands, ClusterCuller& culler) const;
    void recordAgain(gpu::Commands& commands, const ForwardPipelines& pipelines);
    void drawLayers(const vk::raii::CommandBuffer& buffer, const ForwardPipelines& pipelines, uint32_t firstFace,
                    Range batches = {0, ForwardList::batchCount}) const;
    void drawBatch(const vk::raii::CommandBuffer& buffer, size_t batch) const;

    RenderContext context_;
    gpu::RenderPass pass_;
    gpu::Program program_;
    ForwardTarget target_;
    uint32_t probe_;
    std::optional<ClusterCuller> culler_;
    bool replays_;
    ForwardList list_;
    std::shared_ptr<Replay> replay_;
    std::vector<ForwardDraw> arguments_;
};

}  // namespace raygauge
