#pragma once

#include "render/culling/cluster_culler.hpp"
#include "render/geometry_pipelines.hpp"

namespace raygauge {

/// The scene's geometry, culled for the camera on the CPU or on the GPU, as the settings say, and then drawn.
class VisibleGeometry {
public:
    VisibleGeometry(const RenderContext& context, Setup setup, Surfaces surfaces);

    /// Outside a render pass. Steps other than the default are for the GPU alone.
    void cull(gpu::Commands& commands, const RasterView& view, const ClusterCuller::Step& step = {});
    /// None where the GPU culls, as only it knows.
    [[nodiscard]] std::optional<uint64_t> triangleCount() const;
    void draw(gpu::Commands& commands, const GeometryPipelines& pipelines) const;
    void forgetEarlierFrames();

private:
    void listEverything();

    const SceneState& state_;
    Surfaces surfaces_;
    std::optional<ClusterCuller> culler_;
    DrawList list_;  // on the CPU, the view's; for the GPU, everything
    std::optional<uint64_t> listedMirrorings_;
};

}  // namespace raygauge
