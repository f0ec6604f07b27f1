#include "render/frame_images.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shaders/layout.h"

namespace raygauge {
namespace {

using gpu::Use;
using Usage = vk::ImageUsageFlagBits;

struct Role {
    std::string_view label;
    uint32_t binding;
    std::optional<uint32_t> clearWord;  // none, if whoever draws it covers every pixel
};

Role roleOf(FrameImage image) {
    switch (image) {
        case FrameImage::Depth: return {"depth", shader::bindingDepth, 0};
        case FrameImage::Surface: return {"surface", shader::bindingSurface, ~0U};  // no triangle
        case FrameImage::SurfaceTail: return {"surface tail", shader::bindingSurfaceTail, 0};
        case FrameImage::Film: return {"film", shader::bindingFilm};
        case FrameImage::History: return {"history", shader::bindingHistory};
        case FrameImage::Upscaled: return {"upscaled film", shader::bindingFilm};
        case FrameImage::Terms: return {"terms", shader::bindingTerms};
        case FrameImage::ViewDepth: return {"view depth", shader::bindingViewDepth};
        case FrameImage::Normals: return {"normals", shader::bindingNormals};
        case FrameImage::Motion: return {"motion", shader::bindingMotion};
        case FrameImage::ScreenRays: return {"screen rays", shader::bindingScreenRays};
        case FrameImage::Signals: return {"signals", shader::bindingSignals};
        case FrameImage::SpareSignals: return {"spare signals", shader::bindingSignals};
        case FrameImage::PastSignals: return {"past signals", shader::bindingPastSignals};
        case FrameImage::PastSurfaces: return {"past surfaces", shader::bindingPastSurfaces};
    }
    return {};
}

bool isAttachment(ImageAccess access) {
    return access == ImageAccess::Draw || access == ImageAccess::DrawOver;
}

bool startsAfresh(ImageAccess access) {
    return access == ImageAccess::Draw || access == ImageAccess::Store;
}

Use useOf(const ImageUse& use) {
    if (isAttachment(use.access)) return use.image == FrameImage::Depth ? Use::DepthAttachment : Use::ColorAttachment;
    return use.access == ImageAccess::Sample ? Use::Sampled : Use::Storage;
}

Usage usageFor(const ImageUse& use) {
    if (use.access == ImageAccess::ReadInTile) return Usage::eInputAttachment;
    switch (useOf(use)) {
        case Use::DepthAttachment: return Usage::eDepthStencilAttachment;
        case Use::ColorAttachment: return Usage::eColorAttachment;
        case Use::Sampled: return Usage::eSampled;
        default: return Usage::eStorage;
    }
}

void requireSupport(const gpu::Device& device, FrameImage image, const gpu::ImageDescription& description) {
    using Feature = vk::FormatFeatureFlagBits;
    vk::FormatFeatureFlags needed;
    if (description.usage & Usage::eStorage) needed |= Feature::eStorageImage;
    if (description.usage & Usage::eColorAttachment) needed |= Feature::eColorAttachment;
    if (device.supports(description.format, needed)) return;
    throw UnsupportedError(fmt::format("the device cannot write the {} in that format", roleOf(image).label));
}

}  // namespace

FrameImages::FrameImages(const gpu::Allocator& allocator, vk::Extent2D size,
                         const std::map<FrameImage, ImageShape>& shapes, std::vector<ImageUses> passes,
                         FrameImage output)
    : device_(allocator.device()), passes_(std::move(passes)), output_(output), sampler_(device_->createSampler({})) {
    for (const auto& [image, shape] : shapes) {
        const gpu::ImageDescription description{
            .format = shape.format,
            .size = shape.size.value_or(size),
            .usage = usageOf(image),
            .layers = shape.layers.value_or(1),
            .type = shape.layers ? vk::ImageViewType::e2DArray : vk::ImageViewType::e2D};
        requireSupport(device_, image, description);
        images_[image].image = gpu::Image(allocator, roleOf(image).label, description);
    }
}

bool FrameImages::outlives(FrameImage image, size_t pass) const {
    for (size_t next = pass + 1; next <= pass + passes_.size(); ++next) {
        if (next == passes_.size() && image == output_) return true;
        const ImageUses& uses = passes_[next % passes_.size()];
        const auto use = std::ranges::find(uses, image, &ImageUse::image);
        if (use != uses.end()) return !startsAfresh(use->access);
    }
    return false;
}

vk::ImageUsageFlags FrameImages::usageOf(FrameImage image) const {
    vk::ImageUsageFlags usage = image == output_ ? Usage::eTransferSrc : vk::ImageUsageFlags{};
    bool needsMemory = false;
    for (size_t pass = 0; pass < passes_.size(); ++pass) {
        for (const ImageUse& use : passes_[pass]) {
            if (use.image != image) continue;
            usage |= usageFor(use);
            needsMemory = needsMemory || use.access == ImageAccess::Store || outlives(image, pass);
        }
    }
    return needsMemory ? usage : usage | Usage::eTransientAttachment;
}

void FrameImages::beginPass(gpu::Commands& commands, size_t pass) {
    for (const ImageUse& use : passes_[pass]) {
        if (use.access == ImageAccess::ReadInTile) continue;
        auto& [image, current] = images_.at(use.image);
        commands.transition(image, startsAfresh(use.access) ? Use::Discard : current, useOf(use));
        current = useOf(use);
        if (isAttachment(use.access)) continue;  // its render pass counts it
        if (use.access != ImageAccess::Store) commands.countLoad(image, image.description().size);
        if (use.access != ImageAccess::Sample && use.access != ImageAccess::Load)
            commands.countStore(image, image.description().size);
    }
}

const gpu::Image& FrameImages::beginReadback(const gpu::Commands& commands) {
    auto& [image, current] = images_.at(output_);
    commands.transition(image, std::exchange(current, Use::TransferRead), Use::TransferRead);
    return image;
}

gpu::RenderPass FrameImages::OfPass::createRenderPass(std::string_view label) const {
    std::vector<gpu::Attachment> attachments;
    std::vector<gpu::Subpass> subpasses(1);
    for (const auto& [image, access, binding] : images.passes_[pass]) {
        if (access == ImageAccess::ReadInTile) {
            subpasses.resize(2);
            const auto drawn = std::ranges::find(attachments, &images[image], &gpu::Attachment::image);
            subpasses.back().inputs.push_back(static_cast<uint32_t>(drawn - attachments.begin()));
        }
        if (!isAttachment(access)) continue;

        const auto index = static_cast<uint32_t>(attachments.size());
        gpu::Attachment& attachment = attachments.emplace_back(gpu::Attachment{.image = &images[image]});
        const std::optional<uint32_t> clearWord = roleOf(image).clearWord;
        attachment.clear.color.uint32 = std::array{clearWord.value_or(0), 0U, 0U, 0U};
        if (!clearWord) attachment.load = vk::AttachmentLoadOp::eDontCare;
        if (access == ImageAccess::DrawOver) attachment.load = vk::AttachmentLoadOp::eLoad;
        if (!images.outlives(image, pass)) attachment.store = vk::AttachmentStoreOp::eDontCare;
        if (image == FrameImage::Depth) {
            subpasses.back().depth = index;
        } else {
            subpasses.back().colors.push_back(index);
        }
    }
    return {images.device_, label, attachments, subpasses};
}

std::vector<gpu::Binding> FrameImages::OfPass::bindings() const {
    std::vector<gpu::Binding> bindings;
    for (const auto& [image, access, binding] : images.passes_[pass]) {
        const uint32_t index = binding.value_or(roleOf(image).binding);
        if (access == ImageAccess::ReadInTile) {
            bindings.push_back(gpu::inputAttachment(index, images[image]));
        } else if (access == ImageAccess::Sample) {
            bindings.push_back(gpu::sampledImage(index, images[image], *images.sampler_));
        } else if (!isAttachment(access)) {
            bindings.push_back(gpu::storageImage(index, images[image]));
        }
    }
    return bindings;
}

}  // namespace raygauge
