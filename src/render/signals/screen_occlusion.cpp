// Occlusion from the horizons in the picture's depths.
#include "render/choices.hpp"
#include "render/image_kernel.hpp"

namespace raygauge {
namespace {

constexpr std::string_view occlusionPassName = "screen occlusion";

class OcclusionPass final : public ImageKernel {
public:
    OcclusionPass(const RenderContext& context, const FrameImages::OfPass& images)
        : ImageKernel(context, occlusionPassName, "gtao.comp", images) {}

    void record(gpu::Commands& commands, const FrameInputs& frame) override { recordSparse(commands, frame); }
};

}  // namespace

void addScreenOcclusion(FramePlan& plan, const RenderContext& context) {
    plan.imagePasses.push_back(
        {occlusionPassName,
         {{FrameImage::ViewDepth, ImageAccess::Load},
          {FrameImage::Normals, ImageAccess::Load},
          {FrameImage::Signals, ImageAccess::Update}},
         [context](const auto& images, Setup /*setup*/) { return std::make_unique<OcclusionPass>(context, images); }});
}

}  // namespace raygauge
