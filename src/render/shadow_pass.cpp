#include "render/shadow_pass.hpp"

#include "render/embedded_shaders.hpp"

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

}  // namespace

ShadowPass::ShadowPass(const RenderContext& context, gpu::Commands& setup, ShadowReaders readers)
    : context_(context),
      plan_(context.state, context.settings, context.device.adapter().limits.maxImageDimension2D, readers),
      atlas_(context.device,
             {.format = gpu::depthFormat,
              .size = {plan_.atlasSize().x, plan_.atlasSize().y},
              .usage = vk::ImageUsageFlagBits::eDepthStencilAttachment | vk::ImageUsageFlagBits::eSampled}),
      sampler_(comparisonSampler(context.device)),
      lights_(setup.createBuffer(plan_.lights())),
      views_(context.device, plan_.views().size_bytes()),
      pass_(context.device, std::array{gpu::Attachment{.image = &atlas_}}, std::array{gpu::Subpass{.depth = 0}}),
      program_(context.scene.program()),
      pipelines_(program_, {.vertex = embeddedShader("shadow.vert"), .pass = &pass_},
                 alphaTestedState(context.scene, pass_)) {
    context.scene.addresses().lightShadows = lights_.addressWords();
    context.scene.addresses().shadowViews = views_.addressWords();
    setup.transition(atlas_, Use::Discard, Use::Sampled);
}

void ShadowPass::record(gpu::Commands& commands, const shader::Frame& frame, bool redrawAll) {
    plan_.update(context_.state, frame, redrawAll);
    const std::span<const uint32_t> stale = plan_.stale();
    if (stale.empty()) return;
    commands.upload(views_, plan_.views().subspan(stale.front(), stale.back() + 1 - stale.front()), stale.front());
    commands.barrier(Use::TransferWrite, Use::SceneRead);

    commands.transition(atlas_, Use::Sampled, Use::DepthAttachment);
    for (const ShadowPlan::Strip& strip : plan_.staleStrips()) {
        if (commands.dueForSplit()) commands.split();
        if (strip.views.front() != stale.front()) commands.barrier(Use::DepthAttachment, Use::DepthAttachment);
        drawStrip(commands, strip);
    }
    commands.transition(atlas_, Use::DepthAttachment, Use::Sampled);
    commands.endPass(shadowMapPass);
}

void ShadowPass::drawStrip(gpu::Commands& commands, const ShadowPlan::Strip& strip) {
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

}  // namespace raygauge
