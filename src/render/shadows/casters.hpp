#pragma once

#include "render/shadows/atlas_target.hpp"

namespace raygauge {

/// Culls shadow casters, and draws them into tiles of an atlas.
class ShadowCasters {
public:
    ShadowCasters() = default;
    ShadowCasters(const ShadowCasters&) = delete;
    ShadowCasters& operator=(const ShadowCasters&) = delete;
    virtual ~ShadowCasters() = default;

    /// Moving casters are drawn over what the tiles hold; for the other two kinds, the tiles are cleared first.
    /// The atlas must be in Use::DepthAttachment, and the maps sorted by place.
    virtual void draw(gpu::Commands& commands, Mobility casters, std::span<const ShadowDraw> maps) = 0;
    virtual void forgetEarlierFrames() {}

protected:
    [[nodiscard]] static vk::AttachmentLoadOp loadFor(Mobility casters) {
        return casters == Mobility::Moving ? vk::AttachmentLoadOp::eLoad : vk::AttachmentLoadOp::eClear;
    }
};

// The atlas must outlive the casters.

[[nodiscard]] std::unique_ptr<ShadowCasters> createCpuCulledCasters(const RenderContext& context,
                                                                    const gpu::Image& atlas);
[[nodiscard]] std::unique_ptr<ShadowCasters> createGpuCulledCasters(const RenderContext& context, Setup setup,
                                                                    const gpu::Image& atlas, size_t mapCount);

}  // namespace raygauge
