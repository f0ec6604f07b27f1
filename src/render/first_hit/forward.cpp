// Shades triangles as they are drawn, with no G-buffer. Where there are rays, the fragment shader traces them.
#include "render/choices.hpp"
#include "render/first_hit/screen_parts.hpp"
#include "render/forward/forward_pass.hpp"

namespace raygauge {
namespace {

class CameraPass final : public Pass {
public:
    CameraPass(const RenderContext& context, Setup setup, const ProbePlan* probes, gpu::Program program,
               gpu::RenderPass pass, Surfaces surfaces)
        : surfaces_(surfaces),
          forward_(context, setup, probes, std::move(program), std::move(pass), std::nullopt),
          pipelines_(forward_.createPipelines(surfaces)) {}

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        const auto cull = [&](const vk::Rect2D& area) {
            const Frustum frustum = cropped(RasterView::ofCamera(frame.constants), area).frustum;
            forward_.list().collectCamera(frame.constants, surfaces_, frustum);
            return forward_.list().triangleCount();
        };
        const auto draw = [&](const vk::Rect2D& area) {
            forward_.upload(commands, pipelines_);
            commands.barrier(gpu::Use::TransferWrite, gpu::Use::SceneRead);
            forward_.record(commands, pipelines_, area);
        };
        frame.bands.forEach(commands, [&](const vk::Rect2D& band) { drawInParts(commands, band, cull, draw); });
    }

private:
    Surfaces surfaces_;
    ForwardPass forward_;
    ForwardPipelines pipelines_;
};

}  // namespace

void addForwardFirstHit(FramePlan& plan, const RenderContext& context, Surfaces surfaces) {
    const bool overlay = surfaces == Surfaces::SeeThrough;
    const std::string_view name = overlay ? "blend" : "forward";
    const ImageAccess access = overlay ? ImageAccess::DrawOver : ImageAccess::Draw;
    plan.images[FrameImage::Depth] = {gpu::depthFormat};
    plan.imagePasses.push_back(
        {name,
         {{FrameImage::Film, access}, {FrameImage::Depth, access}},
         [context, name, surfaces, probes = plan.probes, bindings = plan.bindings](const auto& images, Setup setup) {
             return std::make_unique<CameraPass>(context, setup, probes, context.scene.program(name, bindings),
                                                 images.createRenderPass(name), surfaces);
         }});
}

}  // namespace raygauge
