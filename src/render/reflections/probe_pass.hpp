#pragma once

#include <deque>

#include "render/forward/forward_pass.hpp"
#include "render/reflections/glossy_probe.hpp"

namespace raygauge {

/// The cube maps, and the pass that redraws their stale faces. Each is an image of its own, so that one is drawn in
/// place while the others are read.
class ProbePass final : public Pass {
public:
    /// The plan must have a probe. Without `shadowAtlas`, what the maps show has no shadows.
    ProbePass(const RenderContext& context, ProbePlan plan, const std::optional<gpu::Binding>& shadowAtlas,
              Setup setup);

    void record(gpu::Commands& commands, const FrameInputs& frame) override;
    void forgetEarlierFrames() override { plan_.forget(); }
    void describe(RendererInfo& info) const override { info.cubeMaps = plan_.count(); }

    /// What shaders need to read the maps, leaving out the one that is being `drawn`.
    [[nodiscard]] std::vector<gpu::Binding> bindings(std::optional<uint32_t> drawn = {}) const;
    [[nodiscard]] const ProbePlan& plan() const { return plan_; }

private:
    [[nodiscard]] gpu::RenderPass createPass(const gpu::Image& map, std::optional<uint32_t> face,
                                             vk::AttachmentLoadOp depthLoad = vk::AttachmentLoadOp::eClear) const;
    void uploadSet(gpu::Commands& commands) const;
    void drawStale(gpu::Commands& commands);
    void drawInOnePass(gpu::Commands& commands);
    void drawFaceByFace(gpu::Commands& commands);
    void drawAndCopy(gpu::Commands& commands);

    const gpu::Device& device_;
    ProbePlan plan_;
    gpu::Buffer set_;
    gpu::Buffer table_;
    vk::raii::Sampler sampler_;
    gpu::Image placeholder_;  // never read
    std::vector<gpu::Image> maps_;
    gpu::Image depth_;
    gpu::Image classicFace_;
    std::deque<ForwardPass> passes_;
    std::vector<gpu::RenderPass> facePasses_;  // six to a probe, where a tuned one cannot be drawn in one pass
    std::optional<TilePyramids> pyramids_;
    std::vector<gpu::RenderPass> resumedPasses_;  // one to a probe, where there are pyramids
    std::optional<ForwardPipelines> pipelines_;
    std::optional<GlossyProbe> glossy_;
};

}  // namespace raygauge
