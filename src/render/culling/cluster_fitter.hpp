#pragma once

#include "render/frame_plan.hpp"

namespace raygauge {

/// Keeps the boxes of the clusters that deform around their vertices, so that a character is culled limb by limb.
class ClusterFitter {
public:
    ClusterFitter(const RenderContext& context, gpu::Commands& setup);

    /// The vertices must be ready to read. It leaves the boxes so.
    void fit(const gpu::Commands& commands) const;

private:
    gpu::Kernel kernel_;
    gpu::Buffer fitted_;
    shader::FitClustersArguments arguments_{};
};

}  // namespace raygauge
