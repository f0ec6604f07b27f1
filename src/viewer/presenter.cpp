#include "viewer/presenter.hpp"

#include <SDL_vulkan.h>
#include <fmt/core.h>

#include <algorithm>

#include "gpu/errors.hpp"
#include "viewer/painter.hpp"
#include "viewer/swapchain.hpp"
#include "viewer/window.hpp"

namespace raygauge::viewer {
namespace {

void require(SDL_bool succeeded) {
    if (succeeded == SDL_FALSE) throw DeviceError(fmt::format("Vulkan cannot draw in a window: {}", SDL_GetError()));
}

std::vector<const char*> surfaceExtensions(const Window& window) {
    unsigned count = 0;
    require(SDL_Vulkan_GetInstanceExtensions(window.handle(), &count, nullptr));
    std::vector<const char*> names(count);
    require(SDL_Vulkan_GetInstanceExtensions(window.handle(), &count, names.data()));
    return names;
}

vk::raii::SurfaceKHR createSurface(const Window& window, std::span<const gpu::Adapter> adapters) {
    if (adapters.empty()) throw DeviceError("Vulkan finds no device that can draw in a window");
    const vk::raii::Instance& instance = adapters.front().instance->handle();
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    require(SDL_Vulkan_CreateSurface(window.handle(), *instance, &surface));
    return {instance, surface};
}

gpu::Adapter choose(std::span<const gpu::Adapter> adapters, vk::SurfaceKHR surface, const DeviceInfo& rendering) {
    const auto reaches = [&](const gpu::Adapter& adapter) {
        return !adapter.info.inadequacy &&
               adapter.physical.getSurfaceSupportKHR(adapter.queueFamily, surface) == VK_TRUE;
    };
    gpu::Adapter best = *std::ranges::max_element(adapters, {}, [&](const gpu::Adapter& adapter) {
        return std::tuple(reaches(adapter), adapter.info.name == rendering.name, adapter.rank);
    });
    if (!reaches(best)) throw DeviceError("no GPU can reach the display; `raygauge render` makes pictures without one");
    best.capabilities = {};  // a picture and widgets need none
    return best;
}

}  // namespace

struct FrameSlot {
    explicit FrameSlot(const gpu::Device& device)
        : imageReady(device->createSemaphore({})), commands(gpu::Allocator(device)) {}

    vk::raii::Semaphore imageReady;
    Painter::Uploads uploads;
    gpu::Commands commands;
};

struct Presenter::State {
    State(const Window& shownIn, const DeviceOptions& options, const DeviceInfo& rendering)
        : window(shownIn),
          adapters(gpu::findAdapters(options, surfaceExtensions(window))),
          surface(createSurface(window, adapters)),
          device(choose(adapters, *surface, rendering)),
          swapchain(device, *surface),
          slots{FrameSlot(device), FrameSlot(device)} {}

    const Window& window;
    std::vector<gpu::Adapter> adapters;
    vk::raii::SurfaceKHR surface;
    gpu::Device device;
    Swapchain swapchain;
    std::optional<Painter> painter;
    std::array<FrameSlot, 2> slots;
    uint64_t frames = 0;
};

Presenter::Presenter(const Window& window, const DeviceOptions& options, const DeviceInfo& rendering)
    : state_(gpu::guarded([&] { return std::make_unique<State>(window, options, rendering); })) {}

// The C call, which cannot throw.
Presenter::~Presenter() {
    vkDeviceWaitIdle(*state_->device.handle());
}

void Presenter::loadFont() {
    gpu::guarded([&] {
        state_->device->waitIdle();
        state_->painter.emplace(state_->device);
    });
}

bool Presenter::present(const Backdrop& backdrop, const ImDrawData& widgets, bool vsync) {
    return gpu::guarded([&] {
        Swapchain& swapchain = state_->swapchain;
        FrameSlot& slot = state_->slots[state_->frames % state_->slots.size()];
        const glm::uvec2 size = state_->window.pixels();
        slot.commands.wait();
        if (!swapchain.acquire({size.x, size.y}, vsync, *slot.imageReady)) return false;

        slot.commands.begin();
        const gpu::Image& canvas =
            state_->painter->paint(slot.commands, slot.uploads, swapchain.size(), backdrop, widgets);
        swapchain.present(slot.commands, canvas, *slot.imageReady);
        ++state_->frames;
        return !swapchain.outdated();
    });
}

}  // namespace raygauge::viewer
