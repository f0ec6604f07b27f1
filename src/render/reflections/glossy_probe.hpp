#pragma once

#include "render/frame_plan.hpp"

namespace raygauge {

/// The probe that follows the camera, blurred for each of a few roughnesses.
class GlossyProbe {
public:
    /// `probes` are the bindings that it reads the sharp maps by.
    GlossyProbe(const RenderContext& context, std::vector<gpu::Binding> probes, gpu::Commands& setup);

    void prefilter(const gpu::Commands& commands) const;
    [[nodiscard]] gpu::Binding binding() const {
        return gpu::sampledImage(shader::bindingGlossyProbe, layers_, *sampler_);
    }

private:
    gpu::Image layers_;
    vk::raii::Sampler sampler_;
    gpu::Program program_;
    gpu::Pipeline pipeline_;
};

}  // namespace raygauge
