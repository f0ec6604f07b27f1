#pragma once

#include "gpu/render_pass.hpp"

namespace raygauge::gpu {

/// The inside of a render pass, recorded once and replayed by any number of frames, even while they overlap.
class Recording {
public:
    Recording(const Device& device, const RenderPass& pass,
              const std::function<void(const vk::raii::CommandBuffer&)>& record);

    /// Runs the whole render pass.
    void replay(Commands& commands) const;

private:
    const RenderPass& pass_;
    vk::raii::CommandPool pool_;
    vk::raii::CommandBuffer buffer_;
};

}  // namespace raygauge::gpu
