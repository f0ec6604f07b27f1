#pragma once

#include "gpu/commands.hpp"

namespace raygauge::gpu {

/// The image enters the pass as a colour or depth attachment, and leaves it as one.
struct Attachment {
    const Image* image = nullptr;
    vk::AttachmentLoadOp load = vk::AttachmentLoadOp::eClear;
    vk::AttachmentStoreOp store = vk::AttachmentStoreOp::eStore;
    vk::ClearValue clear{};         // zero, which for reversed depth is far away
    std::optional<uint32_t> layer;  // the only one that is drawn; else all are
};

/// Indices of attachments. An input is what the subpass before wrote, at the same pixel.
struct Subpass {
    std::vector<uint32_t> colors;
    std::optional<uint32_t> depth;
    std::vector<uint32_t> inputs;
};

/// A render pass and its framebuffer. Subpasses, unlike dynamic rendering, let a phone keep attachments in tile memory.
class RenderPass {
public:
    RenderPass(const Device& device, std::string_view label, std::span<const Attachment> attachments,
               std::span<const Subpass> subpasses);

    /// Also sets the viewport to the whole framebuffer, and the scissor to the area, which is the same by default.
    void begin(Commands& commands, const std::optional<vk::Rect2D>& area = {}) const;
    /// For draws that touch little of the framebuffer. The caller sets the viewport, and counts their traffic.
    void beginUncounted(const Commands& commands) const;
    /// For a Recording to fill.
    void beginRecorded(Commands& commands) const;

    [[nodiscard]] vk::RenderPass handle() const { return *pass_; }
    [[nodiscard]] vk::Rect2D wholeArea() const { return {.extent = size_}; }
    [[nodiscard]] const Subpass& subpass(uint32_t index) const { return subpasses_[index]; }

private:
    void open(const Commands& commands, const vk::Rect2D& area, vk::SubpassContents contents) const;
    void countTraffic(Commands& commands, const vk::Rect2D& area) const;

    std::vector<Attachment> attachments_;
    std::vector<Subpass> subpasses_;
    std::vector<vk::ClearValue> clears_;
    vk::Extent2D size_;
    vk::raii::RenderPass pass_;
    std::vector<vk::raii::ImageView> layerViews_;
    vk::raii::Framebuffer framebuffer_ = nullptr;
};

void setViewport(const vk::raii::CommandBuffer& buffer, const vk::Rect2D& area);

}  // namespace raygauge::gpu
