#pragma once

#include "render/frame_plan.hpp"

// The fused kernel: it takes a pixel from its first hit to the film, with all its shadows and bounces.
namespace raygauge {

/// In a fragment shader, as the last subpass of a render pass.
class FragmentShading {
public:
    FragmentShading(const RenderContext& context, std::vector<gpu::Binding> bindings, const gpu::RenderPass& pass,
                    uint32_t subpass);

    void draw(const gpu::Commands& commands) const;

private:
    gpu::Program program_;
    gpu::Pipeline pipeline_;
};

/// In a compute or a ray generation shader, band by band. `kernel` names the pass and its shaders, and is a literal.
class DispatchedShading : public Pass {
public:
    DispatchedShading(std::string_view kernel, const RenderContext& context, std::vector<gpu::Binding> bindings,
                      gpu::Commands& setup);

    void record(gpu::Commands& commands, const FrameInputs& frame) final;

private:
    bool sparse_;
    gpu::Program program_;
    std::optional<gpu::Pipeline> compute_;
    std::optional<gpu::RayPipeline> rayGeneration_;
};

inline constexpr std::string_view shadePass = "shade";

/// Of the visibility buffer, from which the kernel takes a pixel's triangle and instance.
[[nodiscard]] vk::Format visibilityFormat(const RenderContext& context);

/// Adds the kernel as a pass of its own, in a compute or a ray generation shader, that reads these images. Where
/// effects are filled in or filtered, those passes follow.
void addDispatchedShading(FramePlan& plan, const RenderContext& context, ImageUses inputs);

/// Adds, in its place, the kernel that draws a sample of the soft reference.
void addSoftShading(FramePlan& plan, const RenderContext& context);

/// What the scene's passes have left for shading, and a pass's own images.
[[nodiscard]] std::vector<gpu::Binding> shadingBindings(std::vector<gpu::Binding> ofScene,
                                                        const FrameImages::OfPass& images);

}  // namespace raygauge
