#pragma once

#include <deque>

#include "render/forward_pass.hpp"
#include "render/shadow_pass.hpp"

namespace raygauge {

/// The cube maps, and the pass that redraws their stale faces. Each is an image of its own, so that one is drawn in
/// place while the others are read.
class ProbePass {
public:
    /// The shadow maps must outlive the pass, and be drawn before it.
    ProbePass(const RenderContext& context, const ShadowPass& shadows, gpu::Commands& setup);

    void record(gpu::Commands& commands, bool redrawAll);
    void forget() { plan_.forget(); }

    /// What shaders need to read the maps and the shadows, leaving out the map that is being `drawn`.
    [[nodiscard]] std::vector<gpu::Binding> bindings(std::optional<uint32_t> drawn = {}) const;
    [[nodiscard]] const ProbePlan& plan() const { return plan_; }

private:
    [[nodiscard]] gpu::RenderPass createPass(const gpu::Image& map) const;
    void uploadSet(gpu::Commands& commands) const;
    void drawInOnePass(gpu::Commands& commands);
    void drawAndCopy(gpu::Commands& commands);

    const gpu::Device& device_;
    const ShadowPass& shadows_;
    ProbePlan plan_;
    gpu::Buffer set_;
    gpu::Buffer table_;
    vk::raii::Sampler sampler_;
    gpu::Image placeholder_;  // never read
    std::vector<gpu::Image> maps_;
    gpu::Image depth_;
    gpu::Image classicFace_;
    std::deque<ForwardPass> passes_;
    std::optional<ForwardPipelines> pipelines_;
};

}  // namespace raygauge
