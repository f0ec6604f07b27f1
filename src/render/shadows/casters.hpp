#pragma once

#include "pack/shadows/plan.hpp"
#include "render/frame_plan.hpp"
#include "render/geometry_pipelines.hpp"

namespace raygauge {

/// Culls shadow casters, and draws them into tiles of an atlas.
class ShadowCasters {
public:
    /// The atlas must outlive this.
    ShadowCasters(const RenderContext& context, const gpu::Image& atlas);

    /// Moving casters are drawn over what the tiles hold; for the other two kinds, the tiles are cleared first.
    /// The atlas must be in Use::DepthAttachment.
    void draw(gpu::Commands& commands, Mobility casters, std::vector<ShadowDraw> views);

private:
    const SceneState& state_;
    const GpuScene& scene_;
    gpu::RenderPass clearing_;
    gpu::RenderPass keeping_;
    gpu::Program program_;
    GeometryPipelines pipelines_;
    DrawList visible_;
};

}  // namespace raygauge
