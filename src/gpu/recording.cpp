#include "gpu/recording.hpp"

namespace raygauge::gpu {

Recording::Recording(const Device& device, const RenderPass& pass,
                     const std::function<void(const vk::raii::CommandBuffer&)>& record)
    : pass_(pass),
      pool_(device->createCommandPool({.queueFamilyIndex = device.adapter().queueFamily})),
      buffer_(std::move(
          device
              ->allocateCommandBuffers(
                  {.commandPool = *pool_, .level = vk::CommandBufferLevel::eSecondary, .commandBufferCount = 1})
              .front())) {
    using Usage = vk::CommandBufferUsageFlagBits;
    const vk::CommandBufferInheritanceInfo inside{.renderPass = pass.handle()};
    buffer_.begin({.flags = Usage::eRenderPassContinue | Usage::eSimultaneousUse, .pInheritanceInfo = &inside});
    setViewport(buffer_, pass.wholeArea());
    record(buffer_);
    buffer_.end();
}

void Recording::replay(Commands& commands) const {
    pass_.beginRecorded(commands);
    commands->executeCommands(*buffer_);
    commands->endRenderPass();
}

}  // namespace raygauge::gpu
