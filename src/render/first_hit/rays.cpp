// A ray from the camera finds each pixel's first hit. Shading traces it, unless beams can do that faster in a pass
// before.
#include "render/choices.hpp"
#include "render/embedded_shaders.hpp"
#include "render/shade_pass.hpp"

namespace raygauge {
namespace {

constexpr std::string_view beamPassName = "first hits";

class BeamPass final : public Pass {
public:
    BeamPass(const RenderContext& context, const FrameImages::OfPass& images)
        : program_(context.scene.program(beamPassName, images.bindings())),
          pipeline_(program_, embeddedShader("beams.comp")) {}

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        frame.bands.forEach(commands, [&](const vk::Rect2D& band) {
            pipeline_.bind(commands);
            pipeline_.push(commands, band.offset);
            dispatchTiles(commands, band.extent);
        });
    }

private:
    gpu::Program program_;
    gpu::Pipeline pipeline_;
};

// The debug view of BVH steps counts those of a pixel's own ray.
bool tracesCameraBeams(const RenderContext& context) {
    return context.recipe.tracer == Backend::Compute && context.device.capabilities().reconvergence &&
           context.recipe.settings.debugView != DebugView::BvhSteps;
}

void addCameraBeams(FramePlan& plan, const RenderContext& context) {
    context.scene.constants()[shader::constantFirstHit] = shader::firstHitBeams;
    plan.images[FrameImage::Surface] = {visibilityFormat(context)};
    plan.imagePasses.push_back(
        {beamPassName, {{FrameImage::Surface, ImageAccess::Store}}, [context](const auto& images, Setup /*setup*/) {
             return std::make_unique<BeamPass>(context, images);
         }});
    addDispatchedShading(plan, context, {{FrameImage::Surface, ImageAccess::Sample}});
}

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
        if (tracesCameraBeams(context)) {
            addCameraBeams(plan, context);
        } else {
            addDispatchedShading(plan, context, {});
        }
        return;
    }
    plan.imagePasses.push_back({shadePass,
                                {{FrameImage::Film, ImageAccess::Draw}},
                                [context, bindings = plan.bindings](const auto& images, Setup /*setup*/) {
                                    return std::make_unique<ScreenPass>(context, bindings, images);
                                }});
}

}  // namespace raygauge
