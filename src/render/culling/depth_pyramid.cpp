#include "render/culling/depth_pyramid.hpp"

#include <bit>

#include "base/workgroups.hpp"
#include "render/embedded_shaders.hpp"

namespace raygauge {

DepthPyramid::DepthPyramid(const RenderContext& context, std::string_view pass, const FrameImages::OfPass& images,
                           Setup setup)
    : size_(context.recipe.settings.width, context.recipe.settings.height),
      levels_(std::bit_width(std::max({size_.x - 1, size_.y - 1, 1U}))),
      texels_(setup.commands.allocator(), "depth pyramid", (sizeof(float) << levels_) * divideUp(size_.y, 2)),
      program_(context.scene.program(pass, images.bindings())),
      pipeline_(program_, embeddedShader("pyramid.comp")) {}

void DepthPyramid::build(const gpu::Commands& commands) const {
    pipeline_.bind(commands);
    for (uint32_t level = 0; level < levels_; ++level) {
        pipeline_.push(commands, glm::uvec3(address(), level));
        dispatchTiles(commands, {divideUp(size_.x, 2U << level), divideUp(size_.y, 2U << level)});
        commands.barrier(gpu::Use::Storage, gpu::Use::Storage);
    }
}

}  // namespace raygauge
