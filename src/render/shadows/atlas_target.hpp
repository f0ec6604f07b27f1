#pragma once

#include "pack/shadows/plan.hpp"
#include "render/frame_plan.hpp"
#include "render/geometry_pipelines.hpp"

namespace raygauge {

/// Puts maps that lie side by side next to each other, as AtlasTarget::groupsOf takes them.
void sortByPlace(std::vector<ShadowDraw>& maps);

/// The render passes and pipelines that draw casters into tiles of an atlas.
class AtlasTarget {
public:
    /// The atlas must outlive this.
    AtlasTarget(const RenderContext& context, const gpu::Image& atlas);

    /// Cuts maps into the groups that share a render pass. A tile-based GPU loads and stores all of a pass's area, so
    /// there a group is a strip of maps that lie side by side. Elsewhere, fewer passes cost less.
    /// Given the most triangles that a map takes, a group grows to what one submission may hold.
    [[nodiscard]] std::vector<std::span<const ShadowDraw>> groupsOf(std::span<const ShadowDraw> maps,
                                                                    std::optional<uint64_t> trianglesInMap = {}) const;

    /// Begins a render pass, which the caller ends. `load` is to clear or to load.
    void begin(gpu::Commands& commands, std::span<const ShadowDraw> group, vk::AttachmentLoadOp load) const;
    /// The draws that follow go into this map of the group.
    void select(const gpu::Commands& commands, const ShadowDraw& map) const;
    [[nodiscard]] const GeometryPipelines& pipelines() const { return pipelines_; }

private:
    void beginScattered(gpu::Commands& commands, std::span<const ShadowDraw> group, bool clears) const;

    const GpuScene& scene_;
    const gpu::Image& atlas_;
    bool inStrips_;
    gpu::RenderPass clearing_;
    gpu::RenderPass keeping_;
    gpu::Program program_;
    GeometryPipelines pipelines_;
};

}  // namespace raygauge
