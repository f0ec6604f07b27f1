#pragma once

#include "gpu/commands.hpp"

namespace raygauge::viewer {

/// The images that a window shows. They are replaced when the window or the choice of vsync outdates them.
class Swapchain {
public:
    Swapchain(const gpu::Device& device, vk::SurfaceKHR surface) : device_(device), surface_(surface) {}

    /// Takes an image, which is ready when the semaphore is signalled. False means that there is none for now.
    [[nodiscard]] bool acquire(vk::Extent2D windowSize, bool vsync, vk::Semaphore ready);
    /// Records a copy of the canvas, which is in Use::TransferRead, then submits the commands and shows the image.
    void present(gpu::Commands& commands, const gpu::Image& canvas, vk::Semaphore ready);

    [[nodiscard]] vk::Extent2D size() const { return size_; }
    [[nodiscard]] bool outdated() const { return outdated_; }

private:
    struct Target {
        vk::Image image;
        vk::raii::Semaphore drawn;  // an image's own, since only its return shows that the wait for it is over
    };

    void recreate();

    const gpu::Device& device_;
    vk::SurfaceKHR surface_;
    vk::raii::SwapchainKHR swapchain_ = nullptr;
    std::vector<Target> targets_;
    uint32_t acquired_ = 0;
    vk::Extent2D windowSize_;
    vk::Extent2D size_;
    bool vsync_ = true;
    bool outdated_ = true;
};

}  // namespace raygauge::viewer
