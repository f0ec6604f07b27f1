// A ray from the camera finds each pixel's first hit, so shading is the frame's only pass.
#include "render/choices.hpp"
#include "render/shade_pass.hpp"

namespace raygauge {
namespace {

class ScreenPass final : public Pass {
public:
    ScreenPass(const RenderContext& context, std::vector<gpu::Binding> bindings, const FrameImages::OfPass& images)
        : pass_(images.createRenderPass(shadePass)), shading_(context, std::move(bindings), pass_, 0) {}

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        frame.bands.forEach(commands, [&](const vk::Rect2D& band) {
            pass_.begin(commands, band);
            shading_.draw(commands);
            commands->endRenderPass();
        });
    }

private:
    gpu::RenderPass pass_;
    FragmentShading shading_;
};

}  // namespace

void addFirstHitByRays(FramePlan& plan, const RenderContext& context) {
    if (context.recipe.settings.soft) {
        addSoftShading(plan, context);
        return;
    }
    if (context.recipe.settings.stage == Stage::Compute) {
        addDispatchedShading(plan, context, {});
        return;
    }
    plan.imagePasses.push_back({shadePass,
                                {{FrameImage::Film, ImageAccess::Draw}},
                                [context, bindings = plan.bindings](const auto& images, Setup /*setup*/) {
                                    return std::make_unique<ScreenPass>(context, bindings, images);
                                }});
}

}  // namespace raygauge
