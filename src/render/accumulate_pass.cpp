#include "render/choices.hpp"
#include "render/image_kernel.hpp"

namespace raygauge {

void addAccumulation(FramePlan& plan, const RenderContext& context) {
    plan.images[FrameImage::History] = {vk::Format::eR32G32B32A32Sfloat};
    plan.output = FrameImage::History;
    addImageKernel(plan, context, "accumulate", "accumulate.comp",
                   {{FrameImage::Film, ImageAccess::Sample}, {FrameImage::History, ImageAccess::Update}});
}

}  // namespace raygauge
