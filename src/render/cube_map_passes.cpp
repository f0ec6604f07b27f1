#include "render/probe_pass.hpp"

namespace raygauge {
namespace {

using gpu::Use;

// cubemap-vulkan: shadow maps, cube maps, forward.
class CubeMapPasses final : public Passes {
public:
    CubeMapPasses(const RenderContext& context, gpu::Commands& setup)
        : film_(context.film),
          shadows_(context, setup),
          probes_(context, shadows_, setup),
          depth_(context.device, {.format = gpu::depthFormat,
                                  .size = film_.size(),
                                  .usage = vk::ImageUsageFlagBits::eDepthStencilAttachment |
                                           vk::ImageUsageFlagBits::eTransientAttachment}),
          camera_(context, probes_.plan(), createPass(context.device), probes_.bindings(), std::nullopt),
          pipelines_(camera_.createPipelines()) {}

    void prepare(gpu::Commands& commands, const shader::Frame& frame, bool redrawMaps) override {
        shadows_.record(commands, frame, redrawMaps);
        probes_.record(commands, redrawMaps);
    }

    void draw(gpu::Commands& commands, const shader::Frame& frame) override {
        camera_.list().collectCamera(frame);
        camera_.upload(commands, pipelines_);
        commands.barrier(Use::TransferWrite, Use::SceneRead);
        commands.transition(film_.target(), Use::Discard, Use::ColorAttachment);
        commands.transition(depth_, Use::Discard, Use::DepthAttachment);
        camera_.record(commands, pipelines_);
        commands.transition(film_.target(), Use::ColorAttachment, Use::Storage);
        commands.endPass("forward");
    }

    void forgetEarlierFrames() override { probes_.forget(); }

    void describe(RendererInfo& info) const override {
        info.shadowMaps = shadows_.plan().info();
        info.cubeMaps = probes_.plan().count();
    }

private:
    [[nodiscard]] gpu::RenderPass createPass(const gpu::Device& device) const {
        const std::array attachments{gpu::Attachment{.image = &film_.target(), .load = vk::AttachmentLoadOp::eDontCare},
                                     gpu::Attachment{.image = &depth_, .store = vk::AttachmentStoreOp::eDontCare}};
        return {device, attachments, std::array{gpu::Subpass{.colors = {0}, .depth = 1}}};
    }

    const Film& film_;
    ShadowPass shadows_;
    ProbePass probes_;
    gpu::Image depth_;
    ForwardPass camera_;
    ForwardPipelines pipelines_;
};

}  // namespace

std::unique_ptr<Passes> createCubeMapPasses(const RenderContext& context, gpu::Commands& setup) {
    return std::make_unique<CubeMapPasses>(context, setup);
}

}  // namespace raygauge
