#include "render/choices.hpp"
#include "render/embedded_shaders.hpp"

namespace raygauge {
namespace {

constexpr std::string_view passName = "accumulate";

class AccumulatePass final : public Pass {
public:
    AccumulatePass(const GpuScene& scene, const FrameImages::OfPass& images)
        : program_(scene.program(passName, images.bindings())),
          pipeline_(program_, embeddedShader("accumulate.comp")) {}

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        pipeline_.bind(commands);
        dispatchTiles(commands, {frame.constants.size.x, frame.constants.size.y});
    }

private:
    gpu::Program program_;
    gpu::Pipeline pipeline_;
};

}  // namespace

void addAccumulation(FramePlan& plan, const RenderContext& context) {
    plan.formats[FrameImage::History] = vk::Format::eR32G32B32A32Sfloat;
    plan.output = FrameImage::History;
    plan.imagePasses.push_back({passName,
                                {{FrameImage::Film, ImageAccess::Sample}, {FrameImage::History, ImageAccess::Update}},
                                [context](const FrameImages::OfPass& images, Setup /*setup*/) {
                                    return std::make_unique<AccumulatePass>(context.scene, images);
                                }});
}

}  // namespace raygauge
