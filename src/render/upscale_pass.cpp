// Scales the finished picture up to the size that was asked for.
#include "render/choices.hpp"
#include "render/embedded_shaders.hpp"

namespace raygauge {
namespace {

constexpr std::string_view upscalePassName = "upscale";

// A tile-based GPU compresses what a render pass writes, and a desktop one is faster in compute.
bool upscalesInCompute(const gpu::Adapter& adapter) {
    return adapter.capabilities.computeShading && !adapter.info.tileBased;
}

class UpscalePass final : public Pass {
public:
    UpscalePass(const RenderContext& context, const FrameImages::OfPass& images)
        : size_(context.recipe.outputSize),
          program_(context.scene.program(upscalePassName, images.bindings())),
          pass_(upscalesInCompute(context.device.adapter()) ? std::nullopt
                                                            : std::optional(images.createRenderPass(upscalePassName))),
          pipeline_(pass_ ? gpu::Pipeline(program_, gpu::GraphicsState{embeddedShader("screen.vert"),
                                                                       embeddedShader("upscale.frag"), &*pass_})
                          : gpu::Pipeline(program_, embeddedShader("upscale.comp"))) {}

    void record(gpu::Commands& commands, const FrameInputs& /*frame*/) override {
        pipeline_.bind(commands);
        pipeline_.push(commands, size_);
        if (!pass_) {
            dispatchTiles(commands, size_);
            return;
        }
        pass_->begin(commands);
        commands->draw(3, 1, 0, 0);
        commands->endRenderPass();
    }

private:
    vk::Extent2D size_;
    gpu::Program program_;
    std::optional<gpu::RenderPass> pass_;
    gpu::Pipeline pipeline_;
};

}  // namespace

void addUpscaling(FramePlan& plan, const RenderContext& context) {
    const FrameImage small = std::exchange(plan.output, FrameImage::Upscaled);
    plan.images[FrameImage::Upscaled] = {.format = plan.images[small].format, .size = context.recipe.outputSize};
    const ImageAccess access = upscalesInCompute(context.device.adapter()) ? ImageAccess::Store : ImageAccess::Draw;
    plan.imagePasses.push_back(
        {upscalePassName,
         {{small, ImageAccess::Sample, shader::bindingHistory}, {FrameImage::Upscaled, access}},
         [context](const auto& images, Setup /*setup*/) { return std::make_unique<UpscalePass>(context, images); }});
}

}  // namespace raygauge
