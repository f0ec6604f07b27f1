#include "gpu/render_pass.hpp"

#include <algorithm>

namespace raygauge::gpu {
namespace {

using Layout = vk::ImageLayout;
using Stage = vk::PipelineStageFlagBits;

vk::AttachmentDescription describe(const Attachment& attachment) {
    const vk::Format format = attachment.image->description().format;
    const Layout layout =
        format == depthFormat ? Layout::eDepthStencilAttachmentOptimal : Layout::eColorAttachmentOptimal;
    return {.format = format,
            .loadOp = attachment.load,
            .storeOp = attachment.store,
            .stencilLoadOp = vk::AttachmentLoadOp::eDontCare,
            .stencilStoreOp = vk::AttachmentStoreOp::eDontCare,
            .initialLayout = layout,
            .finalLayout = layout};
}

// The second orders the inputs' return to their attachment layouts before whatever draws into them next.
std::array<vk::SubpassDependency, 2> inputDependencies(uint32_t subpass) {
    using Flag = vk::AccessFlagBits;
    constexpr auto writing = Stage::eColorAttachmentOutput | Stage::eEarlyFragmentTests | Stage::eLateFragmentTests;
    constexpr auto writes = Flag::eColorAttachmentWrite | Flag::eDepthStencilAttachmentWrite;
    constexpr auto reads = Flag::eColorAttachmentRead | Flag::eDepthStencilAttachmentRead;
    return {{{subpass - 1, subpass, writing, writing | Stage::eFragmentShader, writes,
              writes | Flag::eInputAttachmentRead, vk::DependencyFlagBits::eByRegion},
             {subpass, VK_SUBPASS_EXTERNAL, writing | Stage::eFragmentShader, writing, writes, writes | reads}}};
}

// What a subpass neither uses nor preserves is lost.
std::vector<uint32_t> toPreserve(std::span<const Attachment> attachments, const Subpass& subpass) {
    std::vector<uint32_t> preserved;
    for (uint32_t i = 0; i < attachments.size(); ++i) {
        const bool used =
            subpass.depth == i || std::ranges::count(subpass.colors, i) + std::ranges::count(subpass.inputs, i) > 0;
        if (!used && attachments[i].store == vk::AttachmentStoreOp::eStore) preserved.push_back(i);
    }
    return preserved;
}

vk::raii::RenderPass createPass(const Device& device, std::span<const Attachment> attachments,
                                std::span<const Subpass> subpasses) {
    std::vector<vk::AttachmentDescription> descriptions;
    for (const Attachment& attachment : attachments) descriptions.push_back(describe(attachment));

    std::vector<std::vector<vk::AttachmentReference>> references;  // kept until the pass is created
    const auto refer = [&](std::span<const uint32_t> indices, Layout layout) {
        std::vector<vk::AttachmentReference>& list = references.emplace_back();
        for (const uint32_t index : indices) list.push_back({index, layout});
        return list.data();
    };
    std::vector<std::vector<uint32_t>> preserved;
    std::vector<vk::SubpassDescription> steps;
    std::vector<vk::SubpassDependency> dependencies;
    for (const Subpass& subpass : subpasses) {
        preserved.emplace_back();
        if (!subpass.inputs.empty()) {
            std::ranges::copy(inputDependencies(static_cast<uint32_t>(steps.size())), std::back_inserter(dependencies));
            preserved.back() = toPreserve(attachments, subpass);
        }
        steps.push_back(
            {.inputAttachmentCount = static_cast<uint32_t>(subpass.inputs.size()),
             .pInputAttachments = refer(subpass.inputs, Layout::eShaderReadOnlyOptimal),
             .colorAttachmentCount = static_cast<uint32_t>(subpass.colors.size()),
             .pColorAttachments = refer(subpass.colors, Layout::eColorAttachmentOptimal),
             .pDepthStencilAttachment =
                 subpass.depth ? refer({&*subpass.depth, 1}, Layout::eDepthStencilAttachmentOptimal) : nullptr,
             .preserveAttachmentCount = static_cast<uint32_t>(preserved.back().size()),
             .pPreserveAttachments = preserved.back().data()});
    }
    return device->createRenderPass({.attachmentCount = static_cast<uint32_t>(descriptions.size()),
                                     .pAttachments = descriptions.data(),
                                     .subpassCount = static_cast<uint32_t>(steps.size()),
                                     .pSubpasses = steps.data(),
                                     .dependencyCount = static_cast<uint32_t>(dependencies.size()),
                                     .pDependencies = dependencies.data()});
}

uint32_t layersOf(const Attachment& attachment) {
    return attachment.layer ? 1 : attachment.image->description().layers;
}

vk::raii::ImageView createLayerView(const Device& device, const Image& image, uint32_t layer) {
    return device->createImageView({.image = image.handle(),
                                    .viewType = vk::ImageViewType::e2D,
                                    .format = image.description().format,
                                    .subresourceRange = {image.wholeRange().aspectMask, 0, 1, layer, 1}});
}

}  // namespace

RenderPass::RenderPass(const Device& device, std::string_view label, std::span<const Attachment> attachments,
                       std::span<const Subpass> subpasses)
    : attachments_(attachments.begin(), attachments.end()),
      subpasses_(subpasses.begin(), subpasses.end()),
      size_(attachments.front().image->description().size),
      pass_(createPass(device, attachments, subpasses)) {
    std::vector<vk::ImageView> views;
    for (const Attachment& attachment : attachments) {
        if (attachment.layer) layerViews_.push_back(createLayerView(device, *attachment.image, *attachment.layer));
        views.push_back(attachment.layer ? *layerViews_.back() : attachment.image->view());
        clears_.push_back(attachment.clear);
    }
    framebuffer_ = device->createFramebuffer({.renderPass = *pass_,
                                              .attachmentCount = static_cast<uint32_t>(views.size()),
                                              .pAttachments = views.data(),
                                              .width = size_.width,
                                              .height = size_.height,
                                              .layers = layersOf(attachments.front())});
    device.label(*pass_, label);
    device.label(*framebuffer_, label);
}

void RenderPass::begin(Commands& commands, const std::optional<vk::Rect2D>& area) const {
    open(commands, area.value_or(wholeArea()), vk::SubpassContents::eInline);
    countTraffic(commands, area.value_or(wholeArea()));
    setViewport(*commands, wholeArea());
    if (area) commands->setScissor(0, *area);
}

void RenderPass::beginUncounted(const Commands& commands) const {
    open(commands, wholeArea(), vk::SubpassContents::eInline);
}

void RenderPass::beginRecorded(Commands& commands) const {
    open(commands, wholeArea(), vk::SubpassContents::eSecondaryCommandBuffers);
    countTraffic(commands, wholeArea());
}

void RenderPass::open(const Commands& commands, const vk::Rect2D& area, vk::SubpassContents contents) const {
    commands->beginRenderPass({.renderPass = *pass_,
                               .framebuffer = *framebuffer_,
                               .renderArea = area,
                               .clearValueCount = static_cast<uint32_t>(clears_.size()),
                               .pClearValues = clears_.data()},
                              contents);
}

void RenderPass::countTraffic(Commands& commands, const vk::Rect2D& area) const {
    for (const Attachment& attachment : attachments_) {
        const Image& image = *attachment.image;
        const uint64_t bytes = image.bytesIn(area.extent) / image.description().layers * layersOf(attachment);
        commands.countTraffic({.loadedBytes = attachment.load == vk::AttachmentLoadOp::eLoad ? bytes : 0,
                               .storedBytes = attachment.store == vk::AttachmentStoreOp::eStore ? bytes : 0});
    }
}

void setViewport(const vk::raii::CommandBuffer& buffer, const vk::Rect2D& area) {
    const glm::vec4 box(area.offset.x, area.offset.y, area.extent.width, area.extent.height);
    buffer.setViewport(0, vk::Viewport{box.x, box.y, box.z, box.w, 0.0F, 1.0F});
    buffer.setScissor(0, area);
}

}  // namespace raygauge::gpu
