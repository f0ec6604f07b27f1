#include "render/embedded_shaders.hpp"
#include "render/gbuffer_pass.hpp"
#include "render/probe_pass.hpp"
#include "trace/tracer.hpp"

namespace raygauge {
namespace {

using gpu::Use;

// The ray generation stage, like compute, works outside a render pass.
Stage shadingStage(const gpu::Adapter& adapter, Technique technique, const Settings& settings) {
    if (technique.backend == Backend::Pipeline) return Stage::Compute;
    const Stage stage = settings.stage.value_or(adapter.info.tileBased || !adapter.subgroupsCooperate ? Stage::Fragment
                                                                                                      : Stage::Compute);
    if (stage == Stage::Compute && !adapter.subgroupsCooperate) {
        throw UnsupportedError(
            "the compute stage needs subgroup ballot, vote, shuffle and arithmetic, which the device lacks");
    }
    return stage;
}

// The nine ray-traced techniques: [refit] [shadow maps] [cube maps] [raster] shade.
class TracedPasses final : public Passes {
public:
    TracedPasses(const RenderContext& context, Technique technique, gpu::Commands& setup)
        : context_(context), stage_(shadingStage(context.device.adapter(), technique, context.settings)) {
        GpuScene& scene = context.scene;
        tracer_ = technique.backend == Backend::Compute
                      ? createBvhTracer(setup, context.state)
                      : createHardwareTracer(setup, context.state, scene.positions(), scene.indices());
        std::vector<gpu::Binding> bindings;
        tracer_->expose(scene.addresses(), bindings, scene.constants());
        if (technique.method == Method::ShadowMap) bindings.push_back(shadows_.emplace(context, setup).binding());
        if (technique.method == Method::Hybrid && context.settings.reflections == Reflections::Probes &&
            Reflectors(context.state, context.settings).probeCount() > 0) {
            scene.constants()[shader::constantFeatures] |= shader::featureProbes;
            probes_.emplace(context, shadows_.emplace(context, setup, ShadowReaders::ProbesOnly), setup);
            std::ranges::copy(probes_->bindings(), std::back_inserter(bindings));
        }
        if (technique.method != Method::Full) gbuffer_.emplace(context, stage_, setup).expose(bindings);
        if (stage_ == Stage::Compute)
            bindings.push_back(gpu::storageImage(shader::bindingOutput, context.film.target()));
        createShading(program_.emplace(scene.program(std::move(bindings))), technique, setup);
    }

    void prepare(gpu::Commands& commands, const shader::Frame& frame, bool redrawMaps) override {
        if (context_.state.changes().instances.count > 0) {
            tracer_->refit(commands, context_.state);
            commands.endPass("refit");
        }
        if (shadows_) shadows_->record(commands, frame, redrawMaps);
        if (probes_) probes_->record(commands, redrawMaps);
    }

    void draw(gpu::Commands& commands, const shader::Frame& frame) override {
        if (gbuffer_) gbuffer_->cull(frame);
        if (stage_ == Stage::Fragment) {
            shadeInRenderPass(commands);
        } else {
            if (gbuffer_) gbuffer_->record(commands);
            shadeByDispatch(commands);
        }
    }

    void forgetEarlierFrames() override {
        if (probes_) probes_->forget();
    }

    void describe(RendererInfo& info) const override {
        if (probes_) info.cubeMaps = probes_->plan().count();
        if (shadows_) info.shadowMaps = shadows_->plan().info();
    }

private:
    void shadeInRenderPass(gpu::Commands& commands) const {
        commands.transition(context_.film.target(), Use::Discard, Use::ColorAttachment);
        for (const vk::Rect2D& band : context_.film.bands()) {
            if (band.offset.y > 0) {
                commands.split();
                commands.barrier(Use::ColorAttachment, Use::ColorAttachment);
            }
            if (gbuffer_) gbuffer_->recordFirstSubpass(commands, band);
            if (screenPass_) screenPass_->begin(commands, band);
            shading_->bind(commands);
            commands->setCullMode(vk::CullModeFlagBits::eNone);
            commands->draw(3, 1, 0, 0);
            commands->endRenderPass();
        }
        commands.transition(context_.film.target(), Use::ColorAttachment, Use::Storage);
        // Within one render pass a tiler interleaves the two, so they have one time.
        commands.endPass(gbuffer_ ? "raster and shade" : "shade");
    }

    void shadeByDispatch(gpu::Commands& commands) const {
        commands.transition(context_.film.target(), Use::Discard, Use::Storage);
        for (const vk::Rect2D& band : context_.film.bands()) {
            if (band.offset.y > 0) {
                commands.split();
                commands.barrier(Use::Storage, Use::Storage);
            }
            commands.countStore(context_.film.target(), band.extent);
            if (rayShading_) {
                rayShading_->trace(commands, band);
                continue;
            }
            shading_->bind(commands);
            shading_->push(commands, band.offset);
            dispatchTiles(commands, band.extent);
        }
        commands.endPass("shade");
    }

    void createShading(const gpu::Program& program, Technique technique, gpu::Commands& setup) {
        const bool packed = gbuffer_ && context_.settings.gbuffer == GBuffer::Packed;
        const auto shaderFor = [&](const char* stage) {
            return embeddedShader((packed ? "packed-" : "") + std::string(probes_ ? "probes-" : "") + name(technique) +
                                  stage);
        };
        if (technique.backend == Backend::Pipeline) {
            const gpu::RayShaders shaders{shaderFor(".rgen"), embeddedShader("pipeline.rmiss"),
                                          embeddedShader("pipeline.rchit"), embeddedShader("pipeline.rahit")};
            rayShading_.emplace(program, shaders, setup);
        } else if (stage_ == Stage::Compute) {
            shading_.emplace(program, shaderFor(".comp"));
        } else if (gbuffer_) {
            shading_.emplace(program, gpu::GraphicsState{embeddedShader("screen.vert"), shaderFor(".frag"),
                                                         &gbuffer_->renderPass(), 1});
        } else {
            const gpu::Attachment film{.image = &context_.film.target(), .load = vk::AttachmentLoadOp::eDontCare};
            screenPass_.emplace(context_.device, std::array{film}, std::array{gpu::Subpass{.colors = {0}}});
            shading_.emplace(program,
                             gpu::GraphicsState{embeddedShader("screen.vert"), shaderFor(".frag"), &*screenPass_});
        }
    }

    RenderContext context_;
    Stage stage_;
    std::unique_ptr<Tracer> tracer_;
    std::optional<ShadowPass> shadows_;
    std::optional<ProbePass> probes_;
    std::optional<GBufferPass> gbuffer_;
    std::optional<gpu::RenderPass> screenPass_;  // for shading in fragments with nothing rasterized first
    std::optional<gpu::Program> program_;
    std::optional<gpu::Pipeline> shading_;
    std::optional<gpu::RayPipeline> rayShading_;
};

}  // namespace

std::unique_ptr<Passes> createTracedPasses(const RenderContext& context, Technique technique, gpu::Commands& setup) {
    return std::make_unique<TracedPasses>(context, technique, setup);
}

}  // namespace raygauge
