// Reflections that are marched over the picture's depths. Shading has left each one's direction, and what a probe
// shows.
#include "render/choices.hpp"
#include "render/culling/depth_pyramid.hpp"
#include "render/image_kernel.hpp"

namespace raygauge {
namespace {

constexpr std::string_view reflectionPassName = "screen reflections";

class PyramidPass final : public Pass {
public:
    PyramidPass(const RenderContext& context, const FrameImages::OfPass& images, Setup setup)
        : pyramid_(context, reflectionPassName, images, setup) {}

    void record(gpu::Commands& commands, const FrameInputs& /*frame*/) override { pyramid_.build(commands); }
    [[nodiscard]] glm::uvec2 address() const { return pyramid_.address(); }

private:
    DepthPyramid pyramid_;
};

class MarchPass final : public ImageKernel {
public:
    MarchPass(const RenderContext& context, const FrameImages::OfPass& images, glm::uvec2 pyramid)
        : ImageKernel(context, reflectionPassName, "screen_reflections.comp", images), pyramid_(pyramid) {}

    void record(gpu::Commands& commands, const FrameInputs& frame) override { recordSparse(commands, frame, pyramid_); }

private:
    glm::uvec2 pyramid_;
};

}  // namespace

void addScreenReflections(FramePlan& plan, const RenderContext& context) {
    using enum FrameImage;
    using enum ImageAccess;
    const auto pyramid = std::make_shared<glm::uvec2>();  // its address. Passes are created in their order.
    plan.imagePasses.push_back(
        {reflectionPassName, {{ViewDepth, Sample, shader::bindingDepth}}, [=](const auto& images, Setup setup) {
             auto pass = std::make_unique<PyramidPass>(context, images, setup);
             *pyramid = pass->address();
             return pass;
         }});
    plan.imagePasses.push_back(
        {reflectionPassName,
         {{Terms, Load}, {ViewDepth, Load}, {Normals, Load}, {ScreenRays, Load}, {Signals, Update}},
         [=](const auto& images, Setup /*setup*/) { return std::make_unique<MarchPass>(context, images, *pyramid); }});
}

}  // namespace raygauge
