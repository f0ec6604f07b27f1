#pragma once

#include "pack/shadows/plan.hpp"
#include "render/culling/visible_geometry.hpp"

namespace raygauge {

/// Culls shadow casters, and draws them into tiles of an atlas.
class ShadowCasters {
public:
    /// The atlas must outlive this.
    ShadowCasters(const RenderContext& context, Setup setup, const gpu::Image& atlas);

    /// Moving casters are drawn over what the tiles hold; for the other two kinds, the tiles are cleared first.
    /// The atlas must be in Use::DepthAttachment.
    void draw(gpu::Commands& commands, Mobility casters, std::vector<ShadowDraw> views);

private:
    void drawStrips(gpu::Commands& commands, Mobility casters, std::span<const ShadowDraw> views);

    const GpuScene& scene_;
    float lodError_;
    gpu::RenderPass clearing_;
    gpu::RenderPass keeping_;
    gpu::Program program_;
    GeometryPipelines pipelines_;
    std::map<Mobility, VisibleGeometry> geometry_;
};

}  // namespace raygauge
