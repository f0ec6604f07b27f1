#include "render/choices.hpp"
#include "render/embedded_shaders.hpp"
#include "trace/tracer.hpp"

namespace raygauge {
namespace {

class RefitPass final : public Pass {
public:
    RefitPass(const SceneState& state, std::unique_ptr<Tracer> tracer) : state_(state), tracer_(std::move(tracer)) {}

    void record(gpu::Commands& commands, const FrameInputs& /*frame*/) override {
        if (state_.changes().instances.count > 0) commands.pass(refitPass, [&] { tracer_->refit(commands, state_); });
    }

private:
    const SceneState& state_;
    std::unique_ptr<Tracer> tracer_;
};

}  // namespace

void addTracer(FramePlan& plan, const RenderContext& context, Setup setup) {
    GpuScene& scene = context.scene;
    const GeometryBuffers geometry{scene.positions(), scene.indices()};
    const BvhShaders shaders{embeddedShader("refit.comp"), embeddedShader("split.comp"),
                             embeddedShader("sort_blocks.comp")};
    std::unique_ptr<Tracer> tracer =
        context.recipe.tracer == Backend::Compute
            ? createBvhTracer(setup.commands, setup.shared, context.state, geometry, shaders)
            : createHardwareTracer(setup.commands, setup.shared, context.state, geometry);
    tracer->expose(scene.addresses(), plan.bindings, scene.constants());
    plan.scenePasses.push_back(std::make_unique<RefitPass>(context.state, std::move(tracer)));
}

}  // namespace raygauge
