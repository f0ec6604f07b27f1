#pragma once

#include "render/geometry_pipelines.hpp"
#include "render/passes.hpp"

namespace raygauge {

/// Rasterizes the first hits: as a visibility buffer of 64 or 96 bits a pixel with depth, or as a packed G-buffer of
/// 128.
class GBufferPass {
public:
    /// With Stage::Fragment the render pass has a second subpass, which shades into the film, and neither the
    /// G-buffer nor depth ever leaves tile memory.
    GBufferPass(const RenderContext& context, Stage shading, gpu::Commands& setup);

    void cull(const shader::Frame& frame);
    /// For Stage::Compute. Leaves the G-buffer ready to be sampled.
    void record(gpu::Commands& commands) const;
    /// For Stage::Fragment. Leaves the render pass open, in the second subpass.
    void recordFirstSubpass(gpu::Commands& commands, const vk::Rect2D& area) const;

    void expose(std::vector<gpu::Binding>& bindings) const;
    [[nodiscard]] const gpu::RenderPass& renderPass() const { return pass_; }

private:
    struct Plane {
        gpu::Image image;
        gpu::Use writtenAs;
        bool shadingReads;
    };

    [[nodiscard]] std::vector<Plane> createPlanes() const;
    [[nodiscard]] gpu::RenderPass createPass() const;
    [[nodiscard]] GeometryPipelines createPipelines() const;
    void rasterize(gpu::Commands& commands, const vk::Rect2D& area) const;

    RenderContext context_;
    bool inTile_;
    bool packed_;
    gpu::Buffer cornerIndices_;
    std::vector<Plane> planes_;  // depth last
    vk::raii::Sampler sampler_;
    gpu::RenderPass pass_;
    gpu::Program program_;
    GeometryPipelines pipelines_;
    DrawList visible_;
};

}  // namespace raygauge
