#include "viewer/swapchain.hpp"

#include <algorithm>

namespace raygauge::viewer {
namespace {

constexpr uint64_t timeoutNs = 100'000'000;  // a compositor may keep the images of a covered window

// The canvas is already encoded as sRGB, and a copy to an sRGB format would encode it again.
vk::SurfaceFormatKHR chooseFormat(std::span<const vk::SurfaceFormatKHR> offered) {
    for (const vk::Format format : {vk::Format::eB8G8R8A8Unorm, vk::Format::eR8G8B8A8Unorm}) {
        const vk::SurfaceFormatKHR wanted{format, vk::ColorSpaceKHR::eSrgbNonlinear};
        if (std::ranges::find(offered, wanted) != offered.end()) return wanted;
    }
    throw DeviceError("the display has no format of eight bits a channel");
}

vk::PresentModeKHR chooseMode(std::span<const vk::PresentModeKHR> offered, bool vsync) {
    for (const vk::PresentModeKHR mode : {vk::PresentModeKHR::eImmediate, vk::PresentModeKHR::eMailbox}) {
        if (!vsync && std::ranges::find(offered, mode) != offered.end()) return mode;
    }
    return vk::PresentModeKHR::eFifo;
}

void changeLayout(const gpu::Commands& commands, vk::Image image, vk::ImageLayout from, vk::ImageLayout to) {
    const gpu::Access any = gpu::accessOf(gpu::Use::Anything, commands.device());
    commands.transition(image, {vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1}, {any.stages, any.access, from},
                        {any.stages, any.access, to});
}

}  // namespace

bool Swapchain::acquire(vk::Extent2D windowSize, bool vsync, vk::Semaphore ready) {
    if (windowSize != windowSize_ || vsync != vsync_) outdated_ = true;
    windowSize_ = windowSize;
    vsync_ = vsync;
    try {
        if (outdated_) recreate();
        if (outdated_) return false;
        const auto [result, index] = swapchain_.acquireNextImage(timeoutNs, ready);
        acquired_ = index;
        outdated_ = result == vk::Result::eSuboptimalKHR;
        return result == vk::Result::eSuccess || result == vk::Result::eSuboptimalKHR;
    } catch (const vk::OutOfDateKHRError&) {
        outdated_ = true;
        return false;
    }
}

void Swapchain::present(gpu::Commands& commands, const gpu::Image& canvas, vk::Semaphore ready) {
    using Layout = vk::ImageLayout;
    const Target& target = targets_[acquired_];
    const vk::ImageSubresourceLayers color{vk::ImageAspectFlagBits::eColor, 0, 0, 1};
    const std::array whole{vk::Offset3D{},
                           vk::Offset3D{static_cast<int32_t>(size_.width), static_cast<int32_t>(size_.height), 1}};
    changeLayout(commands, target.image, Layout::eUndefined, Layout::eTransferDstOptimal);
    commands->blitImage(canvas.handle(), Layout::eTransferSrcOptimal, target.image, Layout::eTransferDstOptimal,
                        vk::ImageBlit{color, whole, color, whole}, vk::Filter::eNearest);
    changeLayout(commands, target.image, Layout::eTransferDstOptimal, Layout::ePresentSrcKHR);
    commands.submit(ready, *target.drawn);
    try {
        const vk::Result result = device_.present({.waitSemaphoreCount = 1,
                                                   .pWaitSemaphores = &*target.drawn,
                                                   .swapchainCount = 1,
                                                   .pSwapchains = &*swapchain_,
                                                   .pImageIndices = &acquired_});
        if (result != vk::Result::eSuccess) outdated_ = true;
    } catch (const vk::OutOfDateKHRError&) {
        outdated_ = true;
    }
}

void Swapchain::recreate() {
    device_->waitIdle();
    const vk::raii::PhysicalDevice& physical = device_.adapter().physical;
    const vk::SurfaceFormatKHR format = chooseFormat(physical.getSurfaceFormatsKHR(surface_));
    const vk::PresentModeKHR mode = chooseMode(physical.getSurfacePresentModesKHR(surface_), vsync_);
    const vk::SurfaceCapabilitiesKHR offered = physical.getSurfaceCapabilitiesKHR(surface_);
    size_ = vk::Extent2D{std::clamp(windowSize_.width, offered.minImageExtent.width, offered.maxImageExtent.width),
                         std::clamp(windowSize_.height, offered.minImageExtent.height, offered.maxImageExtent.height)};
    if (size_.width == 0 || size_.height == 0) return;

    const uint32_t images = std::max(offered.minImageCount, Renderer::framesInFlight + 1);
    const bool opaque{offered.supportedCompositeAlpha & vk::CompositeAlphaFlagBitsKHR::eOpaque};
    swapchain_ = device_->createSwapchainKHR(
        {.surface = surface_,
         .minImageCount = offered.maxImageCount > 0 ? std::min(images, offered.maxImageCount) : images,
         .imageFormat = format.format,
         .imageColorSpace = format.colorSpace,
         .imageExtent = size_,
         .imageArrayLayers = 1,
         .imageUsage = vk::ImageUsageFlagBits::eTransferDst,
         .preTransform = vk::SurfaceTransformFlagBitsKHR::eIdentity,
         .compositeAlpha = opaque ? vk::CompositeAlphaFlagBitsKHR::eOpaque : vk::CompositeAlphaFlagBitsKHR::eInherit,
         .presentMode = mode,
         .clipped = VK_TRUE,
         .oldSwapchain = *swapchain_});
    targets_.clear();
    for (const auto image : swapchain_.getImages())
        targets_.push_back({vk::Image(image), device_->createSemaphore({})});
    outdated_ = false;
}

}  // namespace raygauge::viewer
