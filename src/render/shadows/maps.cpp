// Shadows from an atlas of depth maps.
#include "pack/pass_times.hpp"
#include "raygauge/names.hpp"
#include "render/choices.hpp"
#include "render/embedded_shaders.hpp"
#include "render/geometry_pipelines.hpp"

namespace raygauge {
namespace {

using gpu::Use;

vk::raii::Sampler comparisonSampler(const gpu::Device& device) {
    return device->createSampler({.magFilter = vk::Filter::eLinear,
                                  .minFilter = vk::Filter::eLinear,
                                  .addressModeU = vk::SamplerAddressMode::eClampToEdge,
                                  .addressModeV = vk::SamplerAddressMode::eClampToEdge,
                                  .compareEnable = VK_TRUE,
                                  .compareOp = vk::CompareOp::eGreaterOrEqual});
}

std::optional<gpu::GraphicsState> alphaTestedState(const GpuScene& scene, const gpu::RenderPass& pass) {
    if (!scene.has(shader::featureCutOuts | shader::featureDimming)) return std::nullopt;
    return gpu::GraphicsState{embeddedShader("alpha-shadow.vert"), embeddedShader("alpha-shadow.frag"), &pass};
}

vk::Rect2D rectangle(glm::uvec2 corner, glm::uvec2 size) {
    return {{static_cast<int32_t>(corner.x), static_cast<int32_t>(corner.y)}, {size.x, size.y}};
}

struct Atlas {
    Atlas(gpu::Commands& setup, glm::uvec2 size)
        : image(setup.allocator(), "shadow atlas",
                {.format = gpu::depthFormat,
                 .size = {size.x, size.y},
                 .usage = vk::ImageUsageFlagBits::eDepthStencilAttachment | vk::ImageUsageFlagBits::eSampled}) {
        setup.transition(image, Use::Discard, Use::Sampled);
    }

    gpu::Image image;
    mutable uint64_t content = 0;  // of the renderer that drew it last
};

// Tells apart the atlases of a scene in which nothing moves.
uint64_t contentOf(const RenderContext& context, const ShadowPlan& plan) {
    std::string bytes = word(context.recipe.settings.alphaTest);
    const auto append = [&](auto items) {
        bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
    };
    append(context.state.lights().lights());
    append(plan.tiles());
    return std::hash<std::string>()(bytes);
}

// Redraws the maps that are stale. Where nothing moves, techniques with the same maps share one atlas.
class ShadowPass final : public Pass {
public:
    ShadowPass(const RenderContext& context, Setup setup, ShadowReaders readers)
        : context_(context),
          plan_(context.state, context.recipe.settings, context.device.adapter().limits.maxImageDimension2D, readers),
          isShared_(!context.state.dynamic() && !context.state.lights().anyMoving()),
          content_(contentOf(context, plan_)),
          atlas_(isShared_ ? setup.shared.getByKey<Atlas>(content_, setup.commands, plan_.atlasSize())
                           : std::make_shared<const Atlas>(setup.commands, plan_.atlasSize())),
          sampler_(comparisonSampler(context.device)),
          lights_(setup.commands.createBuffer("light shadows", plan_.lights())),
          views_(setup.commands.allocator(), "shadow views", plan_.views().size_bytes()),
          pass_(context.device, shadowMapPass, std::array{gpu::Attachment{.image = &atlas_->image}},
                std::array{gpu::Subpass{.depth = 0}}),
          program_(context.scene.program(shadowMapPass)),
          pipelines_(program_, {.vertex = embeddedShader("shadow.vert"), .pass = &pass_},
                     alphaTestedState(context.scene, pass_)) {
        context.scene.addresses().lightShadows = lights_.addressWords();
        context.scene.addresses().shadowViews = views_.addressWords();
    }

    void record(gpu::Commands& commands, const FrameInputs& frame) override {
        // Another renderer may have drawn the atlas for lights that its pose has edited.
        const bool overwritten = atlas_->content != content_;
        if (isShared_ && context_.state.changes().lights.lights.count > 0) content_ = contentOf(context_, plan_);
        atlas_->content = content_;

        plan_.update(context_.state, frame.constants, frame.redrawMaps || overwritten);
        if (!plan_.stale().empty()) commands.pass(shadowMapPass, [&] { drawStale(commands); });
    }

    void describe(RendererInfo& info) const override { info.shadowMaps = plan_.info(); }

    [[nodiscard]] gpu::Binding binding() const {
        return gpu::sampledImage(shader::bindingShadowAtlas, atlas_->image, *sampler_);
    }

private:
    void drawStale(gpu::Commands& commands) {
        const std::span<const uint32_t> stale = plan_.stale();
        commands.upload(views_, plan_.views().subspan(stale.front(), stale.back() + 1 - stale.front()), stale.front());
        commands.barrier(Use::TransferWrite, Use::SceneRead);

        commands.transition(atlas_->image, Use::Sampled, Use::DepthAttachment);
        for (const ShadowPlan::Strip& strip : plan_.staleStrips()) {
            if (commands.dueForSplit()) commands.split();
            if (strip.views.front() != stale.front()) commands.barrier(Use::DepthAttachment, Use::DepthAttachment);
            drawStrip(commands, strip);
        }
        commands.transition(atlas_->image, Use::DepthAttachment, Use::Sampled);
    }

    void drawStrip(gpu::Commands& commands, const ShadowPlan::Strip& strip) {
        pass_.begin(commands, rectangle(strip.corner, strip.size));
        commands->bindIndexBuffer(context_.scene.indices().handle(), 0, vk::IndexType::eUint32);
        for (const uint32_t view : strip.views) {
            gpu::setViewport(*commands, rectangle(plan_.tile(view).corner, glm::uvec2(plan_.tile(view).size)));
            pipelines_.push(commands, plan_.views()[view].clipFromWorld);
            visible_.collect(context_.state, plan_.frustum(view));
            pipelines_.draw(commands, visible_, GeometryPipelines::Faces::Both);
            commands.countTriangles(visible_.triangleCount());
        }
        commands->endRenderPass();
    }

    RenderContext context_;
    ShadowPlan plan_;
    bool isShared_;
    uint64_t content_;
    std::shared_ptr<const Atlas> atlas_;
    vk::raii::Sampler sampler_;
    gpu::Buffer lights_;
    gpu::Buffer views_;
    gpu::RenderPass pass_;
    gpu::Program program_;
    GeometryPipelines pipelines_;
    DrawList visible_;
};

}  // namespace

void addShadowMaps(FramePlan& plan, const RenderContext& context, Setup setup, ShadowReaders readers) {
    auto pass = std::make_unique<ShadowPass>(context, setup, readers);
    plan.bindings.push_back(pass->binding());
    plan.scenePasses.push_back(std::move(pass));
}

}  // namespace raygauge
