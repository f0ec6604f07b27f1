#pragma once

#include "render/frame_plan.hpp"

namespace raygauge {

/// A pass that runs one compute shader over the frame's images, with an invocation for each pixel.
class ImageKernel : public Pass {
public:
    /// The shader finds `argument` as its first push constant.
    ImageKernel(const RenderContext& context, std::string_view pass, std::string_view shaderName,
                const FrameImages::OfPass& images, uint32_t argument = 0);

    void record(gpu::Commands& commands, const FrameInputs& frame) override;

protected:
    /// For a shader that includes signals/sparse.glsl. It finds `address` after its area's corner.
    void recordSparse(gpu::Commands& commands, const FrameInputs& frame, glm::uvec2 address = {}) const;

private:
    gpu::Program program_;
    gpu::Pipeline pipeline_;
    uint32_t argument_;
    bool sparse_;
};

/// The names must be literals.
void addImageKernel(FramePlan& plan, const RenderContext& context, std::string_view pass, std::string_view shaderName,
                    ImageUses uses, uint32_t argument = 0);

/// Declares those images of split shading that a pass leaves out, since its shader has the code for them all.
[[nodiscard]] std::vector<gpu::Binding> withOptionalImages(std::vector<gpu::Binding> bindings);

}  // namespace raygauge
