#pragma once

#include "pack/shadow_plan.hpp"
#include "render/geometry_pipelines.hpp"
#include "render/passes.hpp"

namespace raygauge {

/// The shadow atlas, and the pass that redraws its stale maps.
class ShadowPass {
public:
    ShadowPass(const RenderContext& context, gpu::Commands& setup, ShadowReaders readers = ShadowReaders::Camera);

    void record(gpu::Commands& commands, const shader::Frame& frame, bool redrawAll);

    [[nodiscard]] gpu::Binding binding() const {
        return gpu::sampledImage(shader::bindingShadowAtlas, atlas_, *sampler_);
    }
    [[nodiscard]] const ShadowPlan& plan() const { return plan_; }

private:
    void drawStrip(gpu::Commands& commands, const ShadowPlan::Strip& strip);

    RenderContext context_;
    ShadowPlan plan_;
    gpu::Image atlas_;
    vk::raii::Sampler sampler_;
    gpu::Buffer lights_;
    gpu::Buffer views_;
    gpu::RenderPass pass_;
    gpu::Program program_;
    GeometryPipelines pipelines_;
    DrawList visible_;
};

}  // namespace raygauge
