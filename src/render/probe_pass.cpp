#include "render/probe_pass.hpp"

namespace raygauge {
namespace {

using gpu::Use;
using Usage = vk::ImageUsageFlagBits;

constexpr vk::Format mapFormat = vk::Format::eR16G16B16A16Sfloat;

gpu::Image createCube(gpu::Commands& setup, uint32_t side, vk::ImageUsageFlags usage) {
    gpu::Image cube(setup.device(), {.format = mapFormat,
                                     .size = {side, side},
                                     .usage = usage | Usage::eSampled,
                                     .layers = shader::probeFaces,
                                     .type = vk::ImageViewType::eCube});
    setup.transition(cube, Use::Discard, Use::Sampled);
    return cube;
}

}  // namespace

ProbePass::ProbePass(const RenderContext& context, const ShadowPass& shadows, gpu::Commands& setup)
    : device_(context.device),
      shadows_(shadows),
      plan_(context.state, context.settings),
      set_(device_, sizeof(shader::ProbeSet), vk::BufferUsageFlagBits::eUniformBuffer),
      table_(setup.createBuffer(plan_.reflectors().table())),
      sampler_(device_->createSampler({.magFilter = vk::Filter::eLinear, .minFilter = vk::Filter::eLinear})),
      placeholder_(createCube(setup, 1, {})) {
    uploadSet(setup);
    if (plan_.count() == 0) return;

    const bool classic = plan_.mode() == CubeMapMode::Classic;
    if (!classic && !device_.adapter().layeredDraws) {
        throw UnsupportedError(
            "tuned cube maps need shaderOutputLayer, which the device lacks; the classic mode does not");
    }
    const vk::Extent2D size{plan_.faceSize(), plan_.faceSize()};
    depth_ = gpu::Image(device_, {.format = gpu::depthFormat,
                                  .size = size,
                                  .usage = Usage::eDepthStencilAttachment | Usage::eTransientAttachment,
                                  .layers = classic ? 1 : shader::probeFaces,
                                  .type = vk::ImageViewType::e2DArray});
    if (classic) classicFace_ = gpu::Image(device_, {mapFormat, size, Usage::eColorAttachment | Usage::eTransferSrc});
    for (uint32_t i = 0; i < plan_.count(); ++i) {
        maps_.push_back(createCube(setup, size.width, classic ? Usage::eTransferDst : Usage::eColorAttachment));
    }
    for (uint32_t i = 0; i < plan_.count(); ++i) {
        passes_.emplace_back(context, plan_, createPass(classic ? classicFace_ : maps_[i]), bindings(i), i);
    }
    pipelines_ = passes_.front().createPipelines();
}

// The sky fills whatever is redrawn, so no face is cleared.
gpu::RenderPass ProbePass::createPass(const gpu::Image& map) const {
    const bool keepsFaces = plan_.mode() == CubeMapMode::Tuned;
    const std::array attachments{
        gpu::Attachment{.image = &map,
                        .load = keepsFaces ? vk::AttachmentLoadOp::eLoad : vk::AttachmentLoadOp::eDontCare},
        gpu::Attachment{.image = &depth_, .store = vk::AttachmentStoreOp::eDontCare}};
    return {device_, attachments, std::array{gpu::Subpass{.colors = {0}, .depth = 1}}};
}

std::vector<gpu::Binding> ProbePass::bindings(std::optional<uint32_t> drawn) const {
    gpu::Binding maps{.index = shader::bindingProbeMaps};
    for (uint32_t i = 0; i < std::max(plan_.count(), 1U); ++i) {
        const gpu::Image& map = i < plan_.count() && i != drawn ? maps_[i] : placeholder_;
        maps.images.push_back({*sampler_, map.view(), vk::ImageLayout::eShaderReadOnlyOptimal});
    }
    return {maps,
            {.index = shader::bindingProbeSet, .type = vk::DescriptorType::eUniformBuffer, .buffer = set_.handle()},
            shadows_.binding()};
}

void ProbePass::uploadSet(gpu::Commands& commands) const {
    shader::ProbeSet set = plan_.set();
    set.table = table_.addressWords();
    commands.upload(set_, std::span(&set, 1));
}

void ProbePass::record(gpu::Commands& commands, bool redrawAll) {
    uint32_t rounds = 0;
    for (bool stale = plan_.update(redrawAll); stale; stale = plan_.settle()) {
        if (rounds++ > 0) commands.barrier(Use::Anything, Use::TransferWrite);
        uploadSet(commands);
        if (plan_.mode() == CubeMapMode::Classic) {
            drawAndCopy(commands);
        } else {
            drawInOnePass(commands);
        }
    }
    if (rounds > 0) commands.endPass(cubeMapPass);
}

void ProbePass::drawInOnePass(gpu::Commands& commands) {
    for (const uint32_t probe : plan_.stale()) {
        passes_[probe].list().collectProbe(probe);
        passes_[probe].upload(commands, *pipelines_);
    }
    commands.barrier(Use::TransferWrite, Use::SceneRead);
    for (const uint32_t probe : plan_.stale()) {
        commands.transition(maps_[probe], Use::Sampled, Use::ColorAttachment);
        commands.transition(depth_, Use::Discard, Use::DepthAttachment);
        passes_[probe].record(commands, *pipelines_);
        commands.transition(maps_[probe], Use::ColorAttachment, Use::Sampled);
    }
}

void ProbePass::drawAndCopy(gpu::Commands& commands) {
    commands.barrier(Use::TransferWrite, Use::SceneRead);
    for (const uint32_t probe : plan_.stale()) {
        commands.transition(maps_[probe], Use::Sampled, Use::TransferWrite);
        for (uint32_t face = 0; face < shader::probeFaces; ++face) {
            commands.transition(classicFace_, Use::Discard, Use::ColorAttachment);
            commands.transition(depth_, Use::Discard, Use::DepthAttachment);
            passes_[probe].list().collectProbe(probe, face);
            passes_[probe].record(commands, *pipelines_, face);
            commands.transition(classicFace_, Use::ColorAttachment, Use::TransferRead);
            commands.countLoad(classicFace_, classicFace_.description().size);
            commands.countStore(classicFace_, classicFace_.description().size);
            commands->copyImage(classicFace_.handle(), vk::ImageLayout::eTransferSrcOptimal, maps_[probe].handle(),
                                vk::ImageLayout::eTransferDstOptimal,
                                vk::ImageCopy{.srcSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                                              .dstSubresource = {vk::ImageAspectFlagBits::eColor, 0, face, 1},
                                              .extent = {plan_.faceSize(), plan_.faceSize(), 1}});
        }
        commands.transition(maps_[probe], Use::TransferWrite, Use::Sampled);
    }
}

}  // namespace raygauge
