#include "render/image_kernel.hpp"

#include "render/embedded_shaders.hpp"

namespace raygauge {

ImageKernel::ImageKernel(const RenderContext& context, std::string_view pass, std::string_view shaderName,
                         const FrameImages::OfPass& images, uint32_t argument)
    : program_(context.scene.program(pass, withOptionalImages(images.bindings()))),
      pipeline_(program_, embeddedShader(shaderName)),
      argument_(argument),
      sparse_(context.scene.has(shader::featureSparseRays)) {}

void ImageKernel::record(gpu::Commands& commands, const FrameInputs& frame) {
    pipeline_.bind(commands);
    pipeline_.push(commands, argument_);
    dispatchTiles(commands, {frame.constants.size.x, frame.constants.size.y});
}

void ImageKernel::recordSparse(gpu::Commands& commands, const FrameInputs& frame, glm::uvec2 address) const {
    const auto traced = sparse_ ? std::optional(frame.constants.tracedPixels) : std::nullopt;
    forEachDispatch(commands, frame.bands, traced, [&](const vk::Rect2D& area) {
        pipeline_.bind(commands);
        pipeline_.push(commands, glm::uvec4(area.offset.x, area.offset.y, address));
        dispatchTiles(commands, area.extent);
    });
}

void addImageKernel(FramePlan& plan, const RenderContext& context, std::string_view pass, std::string_view shaderName,
                    ImageUses uses, uint32_t argument) {
    plan.imagePasses.push_back({pass, std::move(uses), [=](const FrameImages::OfPass& images, Setup /*setup*/) {
                                    return std::make_unique<ImageKernel>(context, pass, shaderName, images, argument);
                                }});
}

std::vector<gpu::Binding> withOptionalImages(std::vector<gpu::Binding> bindings) {
    for (const uint32_t index :
         {shader::bindingMotion, shader::bindingScreenRays, shader::bindingPastSignals, shader::bindingPastSurfaces}) {
        gpu::declare(bindings, index, vk::DescriptorType::eStorageImage);
    }
    return bindings;
}

}  // namespace raygauge
