#pragma once

#include "pack/forward_list.hpp"
#include "render/frame_plan.hpp"

namespace raygauge {

/// The pipelines that draw a ForwardList, into the camera's image or into probes.
class ForwardPipelines {
public:
    /// Throws UnsupportedError when the device cannot blend into the film, and the scene needs that.
    ForwardPipelines(const RenderContext& context, const gpu::Program& program, const gpu::RenderPass& pass,
                     ForwardTarget target, Surfaces surfaces);

    /// The layer is drawn once with each. If there are three, the i-th blends channel i.
    [[nodiscard]] std::span<const gpu::Pipeline> of(Layer layer) const { return layers_[static_cast<size_t>(layer)]; }
    /// None, for drawing over a finished picture.
    [[nodiscard]] const std::optional<gpu::Pipeline>& sky() const { return sky_; }

private:
    std::array<std::vector<gpu::Pipeline>, layerStyles.size()> layers_;
    std::optional<gpu::Pipeline> sky_;
};

}  // namespace raygauge
