#pragma once

#include "gpu/list_buffer.hpp"
#include "gpu/pipelines.hpp"
#include "raygauge/settings.hpp"
#include "shaders/cull_layout.h"

namespace raygauge {

/// Whether shadow maps and cube maps are culled by depth pyramids. On a tile-based GPU they are not, as each map would
/// leave tile memory once more.
[[nodiscard]] bool cullsMapsByDepth(const gpu::Device& device, const Settings& settings);

/// A depth pyramid for each of many squares of one image, all made together. No pyramid looks past its own square.
class TilePyramids {
public:
    /// The image must outlive this.
    TilePyramids(const gpu::Device& device, std::string_view pass, const gpu::Image& depth);

    /// Takes the image in Use::DepthAttachment and leaves it so. Returns the address of the pyramids, which lie in the
    /// tiles' order and are ready for shaders to read.
    [[nodiscard]] glm::uvec2 build(gpu::Commands& commands, std::span<const shader::DepthTile> tiles);

private:
    const gpu::Image& depth_;
    vk::raii::Sampler sampler_;
    gpu::Program program_;
    gpu::Pipeline pipeline_;
    gpu::ListBuffer tiles_{"depth tiles"};
    gpu::ListBuffer texels_{"tile pyramids"};
};

}  // namespace raygauge
