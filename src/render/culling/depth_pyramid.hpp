#pragma once

#include "render/frame_plan.hpp"

namespace raygauge {

/// The least value in ever larger squares of an image. shaders/culling/pyramid.glsl has the layout.
class DepthPyramid {
public:
    /// The pass must sample the image at shader::bindingDepth.
    DepthPyramid(const RenderContext& context, std::string_view pass, const FrameImages::OfPass& images, Setup setup);

    /// Leaves it ready for shaders to read.
    void build(const gpu::Commands& commands) const;
    [[nodiscard]] glm::uvec2 address() const { return texels_.addressWords(); }

private:
    glm::uvec2 size_;
    uint32_t levels_;
    gpu::Buffer texels_;
    gpu::Program program_;
    gpu::Pipeline pipeline_;
};

}  // namespace raygauge
