#pragma once

#include "pack/probe_plan.hpp"
#include "render/bands.hpp"
#include "render/frame_images.hpp"
#include "render/gpu_scene.hpp"
#include "render/recipe.hpp"

namespace raygauge {

/// What passes draw with. All of it outlives them.
struct RenderContext {
    const gpu::Device& device;
    const Recipe& recipe;
    const SceneState& state;
    GpuScene& scene;
};

/// What set-up alone has.
struct Setup {
    gpu::Commands& commands;
    gpu::SharedResources& shared;  // with the scene's other renderers
};

/// The sample that is being drawn. The scene and these constants are on the GPU by then.
struct FrameInputs {
    const shader::Frame& constants;
    const Bands& bands;
    bool redrawMaps = false;
};

class Pass {
public:
    Pass() = default;
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    virtual ~Pass() = default;

    virtual void record(gpu::Commands& commands, const FrameInputs& frame) = 0;
    /// Makes the next frame independent of those before it.
    virtual void forgetEarlierFrames() {}
    /// What was last recorded will never run.
    virtual void abandonFrame() {}
    virtual void describe(RendererInfo& /*info*/) const {}
};

/// A pass over the frame's images. It is created only when all are planned, since an image's usage depends on them all.
struct ImagePassPlan {
    std::string_view name;  // in reports and captures
    ImageUses uses;
    std::function<std::unique_ptr<Pass>(const FrameImages::OfPass&, Setup)> create;
};

/// A frame as a list of passes, which each of a technique's choices adds to.
struct FramePlan {
    /// Once a frame, they bring the BVH and the maps up to date. Each times itself, if it has anything to do.
    std::vector<std::unique_ptr<Pass>> scenePasses;
    /// What those leave for shading to read.
    std::vector<gpu::Binding> bindings;
    const ShadowPlan* shadows = nullptr;
    const ProbePlan* probes = nullptr;

    /// Once for each sample.
    std::vector<ImagePassPlan> imagePasses;
    std::map<FrameImage, ImageShape> images;
    FrameImage output = FrameImage::Film;
    bool reprojects = false;  // a pass reads the last frame, so random numbers must change from frame to frame
};

[[nodiscard]] FramePlan planFrame(const RenderContext& context, Setup setup);

}  // namespace raygauge
