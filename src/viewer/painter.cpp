#include "viewer/painter.hpp"

#include <imgui.h>

#include <cstring>
#include <glm/common.hpp>

#include "render/embedded_shaders.hpp"

namespace raygauge::viewer {
namespace {

using gpu::Use;

constexpr auto pictureFragment = std::to_array<uint32_t>({
#include "spirv/picture.frag.inc"
});
constexpr auto widgetsVertex = std::to_array<uint32_t>({
#include "spirv/widgets.vert.inc"
});
constexpr auto widgetsFragment = std::to_array<uint32_t>({
#include "spirv/widgets.frag.inc"
});

struct PictureConstants {
    glm::uvec2 texels;
    glm::uvec2 size;
    glm::vec2 corner;
    float texelsPerPixel;
    float gain;
};

struct WidgetConstants {
    glm::uvec2 vertices;
    glm::vec2 displaySize;
};

static_assert(sizeof(ImDrawVert) == 20 && sizeof(ImDrawIdx) == 2);

gpu::Image uploadFont(const gpu::Device& device) {
    unsigned char* coverage = nullptr;
    glm::ivec2 size;
    ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&coverage, &size.x, &size.y);
    const vk::Extent2D extent{static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
    const gpu::Allocator allocator(device);
    gpu::Image font(allocator, "font",
                    {.format = vk::Format::eR8Unorm,
                     .size = extent,
                     .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst});
    gpu::runOnce(allocator, [&](gpu::Commands& commands) {
        commands.transition(font, Use::Discard, Use::TransferWrite);
        commands.uploadTexels(font, 0, 0, std::as_bytes(std::span(coverage, font.bytesIn(extent))));
        commands.transition(font, Use::TransferWrite, Use::Sampled);
    });
    return font;
}

void reserve(const gpu::Device& device, gpu::Buffer& buffer, size_t bytes) {
    if (buffer.size() < bytes)
        buffer = gpu::Buffer(gpu::Allocator(device), "window upload", bytes * 5 / 4,
                             vk::BufferUsageFlagBits::eIndexBuffer, gpu::Residence::Upload);
}

template <typename Item>
void write(const gpu::Buffer& buffer, size_t first, const ImVector<Item>& items) {
    std::ranges::copy(std::as_bytes(std::span(items.begin(), items.end())),
                      buffer.mapped().subspan(first * sizeof(Item)).begin());
}

}  // namespace

Painter::Canvas::Canvas(const gpu::Device& device, vk::Extent2D size)
    : image(gpu::Allocator(device), "canvas",
            {.format = vk::Format::eB8G8R8A8Unorm,
             .size = size,
             .usage = vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eTransferSrc}),
      pass(device, "window", std::array{gpu::Attachment{.image = &image}}, std::array{gpu::Subpass{.colors = {0}}}) {}

Painter::Painter(const gpu::Device& device)
    : device_(device),
      canvas_(std::in_place, device, vk::Extent2D{1, 1}),
      font_(uploadFont(device)),
      sampler_(device->createSampler({.magFilter = vk::Filter::eLinear, .minFilter = vk::Filter::eLinear})),
      program_{device, "window", gpu::DescriptorSet(device, std::array{gpu::sampledImage(0, font_, *sampler_)})},
      picture_(program_, {.vertex = embeddedShader("screen.vert"),
                          .fragment = gpu::Shader{"picture.frag", pictureFragment},
                          .pass = &canvas_->pass}),
      widgets_(program_, {.vertex = {"widgets.vert", widgetsVertex},
                          .fragment = gpu::Shader{"widgets.frag", widgetsFragment},
                          .pass = &canvas_->pass,
                          .blending = gpu::Blending::Alpha}) {}

const gpu::Image& Painter::paint(gpu::Commands& commands, Uploads& uploads, vk::Extent2D size, const Backdrop& backdrop,
                                 const ImDrawData& widgets) {
    if (size != canvas_->image.description().size) {
        device_->waitIdle();
        canvas_.emplace(device_, size);
    }
    if (std::exchange(uploaded_, backdrop.revision) != backdrop.revision) uploadPicture(commands, uploads, backdrop);

    commands.transition(canvas_->image, Use::Discard, Use::ColorAttachment);
    canvas_->pass.begin(commands);
    drawPicture(commands, backdrop);
    drawWidgets(commands, uploads, widgets);
    commands->endRenderPass();
    commands.transition(canvas_->image, Use::ColorAttachment, Use::TransferRead);
    return canvas_->image;
}

void Painter::uploadPicture(gpu::Commands& commands, Uploads& uploads, const Backdrop& backdrop) {
    for (size_t side = 0; side < backdrop.sides.size(); ++side) {
        const auto bytes = std::as_bytes(std::span(backdrop.sides[side].pixels));
        reserve(device_, uploads.sides[side], bytes.size());
        std::memcpy(uploads.sides[side].mapped().data(), bytes.data(), bytes.size());
        if (sides_[side].size() < bytes.size())
            commands.retire(std::exchange(sides_[side], gpu::Buffer(commands.allocator(), "picture", bytes.size())));
        commands->copyBuffer(uploads.sides[side].handle(), sides_[side].handle(), vk::BufferCopy{.size = bytes.size()});
    }
    commands.barrier(Use::TransferWrite, Use::SceneRead);
}

void Painter::drawPicture(const gpu::Commands& commands, const Backdrop& backdrop) const {
    const glm::vec2 window = canvasSize();
    const glm::vec2 picture(backdrop.size);
    const float texelsPerPixel = picture.y / window.y / static_cast<float>(backdrop.enlargement);
    const glm::vec2 corner = 0.5F * (window - picture * (window.y / picture.y));
    const float split = backdrop.sides.size() == 2 ? std::floor(backdrop.divider * window.x) : window.x;
    const std::array edges{0.0F, split, window.x};

    picture_.bind(commands);
    for (size_t side = 0; side < backdrop.sides.size(); ++side) {
        const glm::vec2 from(std::max(edges[side], corner.x), 0.0F);
        const glm::vec2 to(std::min(edges[side + 1], window.x - corner.x), window.y);
        if (!clip(commands, from, to)) continue;
        const Image& image = backdrop.sides[side];
        picture_.push(commands, PictureConstants{sides_[side].addressWords(),
                                                 {image.width, image.height},
                                                 corner,
                                                 texelsPerPixel,
                                                 std::exp2(backdrop.exposures[side])});
        commands->draw(3, 1, 0, 0);
    }
}

void Painter::drawWidgets(const gpu::Commands& commands, Uploads& uploads, const ImDrawData& widgets) const {
    if (widgets.TotalIdxCount == 0) return;
    reserve(device_, uploads.vertices, widgets.TotalVtxCount * sizeof(ImDrawVert));
    reserve(device_, uploads.indices, widgets.TotalIdxCount * sizeof(ImDrawIdx));
    const glm::vec2 displaySize(widgets.DisplaySize.x, widgets.DisplaySize.y);
    const glm::vec2 pixelsPerUnit = canvasSize() / displaySize;
    widgets_.bind(commands);
    widgets_.push(commands, WidgetConstants{uploads.vertices.addressWords(), displaySize});
    commands->bindIndexBuffer(uploads.indices.handle(), 0, vk::IndexType::eUint16);

    int32_t firstVertex = 0;
    uint32_t firstIndex = 0;
    for (int index = 0; index < widgets.CmdListsCount; ++index) {
        const ImDrawList& list = *widgets.CmdLists[index];
        write(uploads.vertices, firstVertex, list.VtxBuffer);
        write(uploads.indices, firstIndex, list.IdxBuffer);
        for (const ImDrawCmd& draw : list.CmdBuffer) {
            const ImVec4& box = draw.ClipRect;
            if (clip(commands, glm::vec2(box.x, box.y) * pixelsPerUnit, glm::vec2(box.z, box.w) * pixelsPerUnit))
                commands->drawIndexed(draw.ElemCount, 1, firstIndex + draw.IdxOffset, firstVertex, 0);
        }
        firstVertex += list.VtxBuffer.Size;
        firstIndex += list.IdxBuffer.Size;
    }
}

glm::vec2 Painter::canvasSize() const {
    const vk::Extent2D size = canvas_->image.description().size;
    return {size.width, size.height};
}

bool Painter::clip(const gpu::Commands& commands, glm::vec2 from, glm::vec2 to) const {
    const glm::ivec2 first = glm::max(from, 0.0F);
    const glm::ivec2 end = glm::min(to, canvasSize());
    if (end.x <= first.x || end.y <= first.y) return false;
    const glm::uvec2 extent = end - first;
    commands->setScissor(0, vk::Rect2D{{first.x, first.y}, {extent.x, extent.y}});
    return true;
}

}  // namespace raygauge::viewer
