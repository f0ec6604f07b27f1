#pragma once

#include "render/culling/cluster_culler.hpp"
#include "render/geometry_pipelines.hpp"

namespace raygauge {

/// Some of the scene's geometry, culled for views on the CPU or on the GPU, as the settings say, and then drawn.
class VisibleGeometry {
public:
    VisibleGeometry(const RenderContext& context, Setup setup, Surfaces surfaces, Mobility mobility);

    /// The most views that cull takes.
    [[nodiscard]] size_t viewsAtOnce();
    /// Outside a render pass. Phases other than the default are for the GPU alone.
    void cull(gpu::Commands& commands, std::span<const RasterView> views,
              ClusterCuller::Phase phase = ClusterCuller::Phase::Only, glm::uvec2 pyramid = {});
    /// Of one of the views that were last culled for. None where the GPU culls, as only it knows.
    [[nodiscard]] std::optional<uint64_t> triangleCount(size_t view);
    /// One of the views that were last culled for.
    void draw(gpu::Commands& commands, size_t view, const GeometryPipelines& pipelines, GeometryPipelines::Faces faces);
    void forgetEarlierFrames();

private:
    void listEverything();
    void listView(size_t view);

    const SceneState& state_;
    Surfaces surfaces_;
    Mobility mobility_;
    std::optional<ClusterCuller> culler_;
    std::vector<RasterView> views_;
    DrawList list_;  // on the CPU, one view's; for the GPU, everything
    std::optional<size_t> listedView_;
    std::optional<uint64_t> listedMirrorings_;
};

}  // namespace raygauge
