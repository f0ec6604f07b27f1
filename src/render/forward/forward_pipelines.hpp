#pragma once

#include "pack/forward_list.hpp"
#include "render/frame_plan.hpp"

namespace raygauge {

/// The pipelines that draw a ForwardList, into the camera's image or into probes.
class ForwardPipelines {
public:
    /// Without `faces`, for the camera. Throws UnsupportedError when the device cannot blend what the scene needs
    /// blended.
    ForwardPipelines(const RenderContext& context, const gpu::Program& program, const gpu::RenderPass& pass,
                     std::optional<CubeMapMode> faces, Surfaces surfaces);

    [[nodiscard]] const gpu::Pipeline& of(Layer layer) const { return *layers_[static_cast<size_t>(layer)]; }
    /// None, for drawing over a finished picture.
    [[nodiscard]] const std::optional<gpu::Pipeline>& sky() const { return sky_; }

private:
    std::array<std::optional<gpu::Pipeline>, layerStyles.size()> layers_;
    std::optional<gpu::Pipeline> sky_;
};

}  // namespace raygauge
