#pragma once

#include "gpu/pipelines.hpp"
#include "viewer/backdrop.hpp"

struct ImDrawData;

namespace raygauge::viewer {

/// Draws a window's contents into a canvas: the picture, tone-mapped, and over it Dear ImGui's widgets.
class Painter {
public:
    /// What one frame in flight hands to the GPU.
    struct Uploads {
        std::array<gpu::Buffer, 2> sides;
        gpu::Buffer vertices;
        gpu::Buffer indices;
    };

    /// Takes the font that Dear ImGui has now.
    explicit Painter(const gpu::Device& device);

    /// Returns the canvas, in Use::TransferRead.
    const gpu::Image& paint(gpu::Commands& commands, Uploads& uploads, vk::Extent2D size, const Backdrop& backdrop,
                            const ImDrawData& widgets);

private:
    struct Canvas {
        Canvas(const gpu::Device& device, vk::Extent2D size);

        gpu::Image image;
        gpu::RenderPass pass;
    };

    void uploadPicture(gpu::Commands& commands, Uploads& uploads, const Backdrop& backdrop);
    void drawPicture(const gpu::Commands& commands, const Backdrop& backdrop) const;
    void drawWidgets(const gpu::Commands& commands, Uploads& uploads, const ImDrawData& widgets) const;
    [[nodiscard]] glm::vec2 canvasSize() const;
    /// Returns false if the area is empty.
    [[nodiscard]] bool clip(const gpu::Commands& commands, glm::vec2 from, glm::vec2 to) const;

    const gpu::Device& device_;
    std::optional<Canvas> canvas_;
    gpu::Image font_;
    vk::raii::Sampler sampler_;
    gpu::Program program_;
    gpu::Pipeline picture_;
    gpu::Pipeline widgets_;
    std::array<gpu::Buffer, 2> sides_;
    std::optional<uint64_t> uploaded_;
};

}  // namespace raygauge::viewer
