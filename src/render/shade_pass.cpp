#include "render/shade_pass.hpp"

#include <fmt/core.h>

#include "render/choices.hpp"
#include "render/embedded_shaders.hpp"

namespace raygauge {
namespace {

// Without rays any tracer's shader serves, and this one needs no extension.
std::string_view tracerName(const RenderContext& context) {
    return name(context.recipe.tracer.value_or(Backend::Compute));
}

gpu::GraphicsState screenState(const RenderContext& context, const gpu::RenderPass& pass, uint32_t subpass) {
    const size_t inputs = pass.subpass(subpass).inputs.size();
    return {embeddedShader("screen.vert"), embeddedShader(fmt::format("{}-shade-{}.frag", tracerName(context), inputs)),
            &pass, subpass};
}

}  // namespace

DispatchedShading::DispatchedShading(std::string_view kernel, const RenderContext& context,
                                     std::vector<gpu::Binding> bindings, gpu::Commands& setup)
    : sparse_(context.scene.has(shader::featureSparseRays)),
      program_(context.scene.program(kernel, std::move(bindings))) {
    if (context.recipe.tracer != Backend::Pipeline) {
        compute_.emplace(program_, embeddedShader(fmt::format("{}-{}.comp", tracerName(context), kernel)));
        return;
    }
    const gpu::RayShaders shaders{embeddedShader(fmt::format("pipeline-{}.rgen", kernel)),
                                  embeddedShader("pipeline.rmiss"), embeddedShader("pipeline.rchit"),
                                  embeddedShader("pipeline.rahit")};
    rayGeneration_.emplace(program_, shaders, setup);
}

void DispatchedShading::record(gpu::Commands& commands, const FrameInputs& frame) {
    forEachDispatch(commands, frame.bands, sparse_ ? std::optional(frame.constants.tracedPixels) : std::nullopt,
                    [&](const vk::Rect2D& band) {
                        if (rayGeneration_) {
                            rayGeneration_->trace(commands, band);
                            return;
                        }
                        compute_->bind(commands);
                        compute_->push(commands, band.offset);
                        dispatchTiles(commands, band.extent);
                    });
}

FragmentShading::FragmentShading(const RenderContext& context, std::vector<gpu::Binding> bindings,
                                 const gpu::RenderPass& pass, uint32_t subpass)
    : program_(context.scene.program(shadePass, std::move(bindings))),
      pipeline_(program_, screenState(context, pass, subpass)) {}

void FragmentShading::draw(const gpu::Commands& commands) const {
    pipeline_.bind(commands);
    commands->draw(3, 1, 0, 0);
}

vk::Format visibilityFormat(const RenderContext& context) {
    // Without instances the second word would always be 0, which is how a missing one reads.
    return context.scene.has(shader::featureInstances) ? vk::Format::eR32G32Uint : vk::Format::eR32Uint;
}

void addDispatchedShading(FramePlan& plan, const RenderContext& context, ImageUses inputs) {
    if (context.scene.constants()[shader::constantSplitSignals] != 0) {
        addSplitShading(plan, context, std::move(inputs));
        return;
    }
    inputs.push_back({FrameImage::Film, ImageAccess::Store});
    plan.imagePasses.push_back(
        {shadePass, std::move(inputs), [context, ofScene = plan.bindings](const auto& images, Setup setup) {
             return std::make_unique<DispatchedShading>(shadePass, context, shadingBindings(ofScene, images),
                                                        setup.commands);
         }});
}

std::vector<gpu::Binding> shadingBindings(std::vector<gpu::Binding> ofScene, const FrameImages::OfPass& images) {
    std::ranges::copy(images.bindings(), std::back_inserter(ofScene));
    return ofScene;
}

}  // namespace raygauge
