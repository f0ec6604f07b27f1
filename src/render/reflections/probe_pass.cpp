#include "render/reflections/probe_pass.hpp"

#include <fmt/core.h>

#include "pack/pass_times.hpp"

namespace raygauge {
namespace {

using gpu::Use;
using Usage = vk::ImageUsageFlagBits;

constexpr vk::Format mapFormat = vk::Format::eR16G16B16A16Sfloat;

gpu::Image createCube(gpu::Commands& setup, std::string_view label, uint32_t side, vk::ImageUsageFlags usage) {
    gpu::Image cube(setup.allocator(), label,
                    {.format = mapFormat,
                     .size = {side, side},
                     .usage = usage | Usage::eSampled,
                     .layers = shader::probeFaces,
                     .type = vk::ImageViewType::eCube});
    setup.transition(cube, Use::Discard, Use::Sampled);
    return cube;
}

// A face is drawn by raster alone, whatever the camera traces.
ShaderConstants faceConstants(ShaderConstants constants, bool shadowed) {
    constants[shader::constantFeatures] &= ~(shader::featureRays | shader::featureGloss);
    constants[shader::constantReflections] = shader::reflectionsProbes;
    constants[shader::constantShadows] = shadowed ? shader::shadowsMaps : shader::shadowsOff;
    return constants;
}

}  // namespace

ProbePass::ProbePass(const RenderContext& context, ProbePlan plan, const std::optional<gpu::Binding>& shadowAtlas,
                     Setup setup)
    : device_(context.device),
      plan_(std::move(plan)),
      set_(setup.commands.allocator(), "probe set", sizeof(shader::ProbeSet), vk::BufferUsageFlagBits::eUniformBuffer),
      table_(setup.commands.createBuffer("probe table", plan_.reflectors().table(context.state.levelsOfDetail()))),
      sampler_(device_->createSampler({.magFilter = vk::Filter::eLinear, .minFilter = vk::Filter::eLinear})),
      placeholder_(createCube(setup.commands, "placeholder cube map", 1, {})) {
    uploadSet(setup.commands);
    const bool classic = plan_.mode() == CubeMapMode::Classic;
    const bool whole = drawsWholeCubeMaps(device_, plan_);
    const bool byDepth = whole && cullsMapsByDepth(device_, context.recipe.settings);
    const vk::Extent2D size{plan_.faceSize(), plan_.faceSize()};
    setup.commands.allocator().requireRoom(cubeMapPass, plan_.count() * placeholder_.bytesIn(size));
    depth_ =
        gpu::Image(setup.commands.allocator(), "cube map depth",
                   {.format = gpu::depthFormat,
                    .size = size,
                    .usage = Usage::eDepthStencilAttachment | (byDepth ? Usage::eSampled : Usage::eTransientAttachment),
                    .layers = whole ? shader::probeFaces : 1,
                    .type = vk::ImageViewType::e2DArray});
    if (byDepth) pyramids_.emplace(device_, cubeMapPass, depth_);
    if (classic) {
        classicFace_ = gpu::Image(setup.commands.allocator(), "cube map face",
                                  {mapFormat, size, Usage::eColorAttachment | Usage::eTransferSrc});
    }
    for (uint32_t i = 0; i < plan_.count(); ++i) {
        maps_.push_back(createCube(setup.commands, fmt::format("cube map {}", i), size.width,
                                   classic ? Usage::eTransferDst : Usage::eColorAttachment));
    }
    for (uint32_t i = 0; i < plan_.count(); ++i) {
        std::vector<gpu::Binding> inputs = bindings(i);
        if (shadowAtlas) inputs.push_back(*shadowAtlas);
        gpu::Program program = context.scene.program(cubeMapPass, std::move(inputs),
                                                     faceConstants(context.scene.constants(), shadowAtlas.has_value()));
        const gpu::Image& target = classic ? classicFace_ : maps_[i];
        passes_.emplace_back(context, setup, &plan_, std::move(program),
                             createPass(target, whole ? std::nullopt : std::optional(0U)), i);
        if (byDepth) resumedPasses_.push_back(createPass(target, std::nullopt, vk::AttachmentLoadOp::eLoad));
        for (uint32_t face = 0; !whole && !classic && face < shader::probeFaces; ++face)
            facePasses_.push_back(createPass(target, face));
    }
    pipelines_ = passes_.front().createPipelines(Surfaces::All);
    if (plan_.followsCamera()) {
        std::vector<gpu::Binding> inputs = bindings();
        glossy_.emplace(context, std::move(inputs), setup.commands);
    }
}

// The sky fills whatever is redrawn, so no face is cleared. A pass over all six keeps those that are not stale.
gpu::RenderPass ProbePass::createPass(const gpu::Image& map, std::optional<uint32_t> face,
                                      vk::AttachmentLoadOp depthLoad) const {
    const bool keepsDepth = pyramids_ && depthLoad == vk::AttachmentLoadOp::eClear;
    const std::array attachments{
        gpu::Attachment{
            .image = &map, .load = face ? vk::AttachmentLoadOp::eDontCare : vk::AttachmentLoadOp::eLoad, .layer = face},
        gpu::Attachment{.image = &depth_,
                        .load = depthLoad,
                        .store = keepsDepth ? vk::AttachmentStoreOp::eStore : vk::AttachmentStoreOp::eDontCare}};
    return {device_, cubeMapPass, attachments, std::array{gpu::Subpass{.colors = {0}, .depth = 1}}};
}

std::vector<gpu::Binding> ProbePass::bindings(std::optional<uint32_t> drawn) const {
    gpu::Binding maps{.index = shader::bindingProbeMaps};
    for (uint32_t i = 0; i < plan_.count(); ++i) {
        const gpu::Image& map = i != drawn ? maps_[i] : placeholder_;
        maps.images.push_back({*sampler_, map.view(), vk::ImageLayout::eShaderReadOnlyOptimal});
    }
    std::vector<gpu::Binding> all{
        maps, {.index = shader::bindingProbeSet, .type = vk::DescriptorType::eUniformBuffer, .buffer = set_.handle()}};
    if (glossy_) all.push_back(glossy_->binding());
    return all;
}

void ProbePass::uploadSet(gpu::Commands& commands) const {
    shader::ProbeSet set = plan_.set();
    set.table = table_.addressWords();
    commands.upload(set_, std::span(&set, 1));
}

void ProbePass::record(gpu::Commands& commands, const FrameInputs& frame) {
    if (!plan_.update(frame.redrawMaps, frame.constants.eye)) return;
    commands.pass(cubeMapPass, [&] {
        drawStale(commands);
        while (plan_.settle()) {
            commands.barrier(Use::Anything, Use::TransferWrite);
            drawStale(commands);
        }
    });
}

void ProbePass::drawStale(gpu::Commands& commands) {
    uploadSet(commands);
    if (plan_.mode() == CubeMapMode::Classic) {
        drawAndCopy(commands);
    } else if (facePasses_.empty()) {
        drawInOnePass(commands);
    } else {
        drawFaceByFace(commands);
    }
    if (glossy_ && plan_.probes().back().staleFaces != 0) glossy_->prefilter(commands);
}

void ProbePass::drawInOnePass(gpu::Commands& commands) {
    for (const uint32_t probe : plan_.stale()) {
        passes_[probe].list().collectProbe(probe);
        if (!pyramids_) passes_[probe].upload(commands, *pipelines_);
    }
    commands.barrier(Use::TransferWrite, Use::SceneRead);
    for (const uint32_t probe : plan_.stale()) {
        commands.transition(maps_[probe], Use::Sampled, Use::ColorAttachment);
        commands.transition(depth_, Use::Discard, Use::DepthAttachment);
        if (pyramids_) {
            passes_[probe].recordCubeMap(commands, *pipelines_, *pyramids_, resumedPasses_[probe]);
        } else {
            passes_[probe].recordCubeMap(commands, *pipelines_);
        }
        commands.transition(maps_[probe], Use::ColorAttachment, Use::Sampled);
    }
}

void ProbePass::drawFaceByFace(gpu::Commands& commands) {
    commands.barrier(Use::TransferWrite, Use::SceneRead);
    for (const uint32_t probe : plan_.stale()) {
        commands.transition(maps_[probe], Use::Sampled, Use::ColorAttachment);
        for (uint32_t face = 0; face < shader::probeFaces; ++face) {
            if ((plan_.probes()[probe].staleFaces & 1U << face) == 0) continue;
            commands.transition(depth_, Use::Discard, Use::DepthAttachment);
            passes_[probe].list().collectProbe(probe, face);
            passes_[probe].recordFace(commands, *pipelines_, facePasses_[probe * shader::probeFaces + face], face);
        }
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
            passes_[probe].recordFace(commands, *pipelines_, passes_[probe].renderPass(), face);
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
