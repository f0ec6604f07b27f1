#include "gpu/errors.hpp"

#include <fmt/core.h>

namespace raygauge::gpu {

void fail(vk::Result result, std::string_view detail) {
    switch (result) {
        case vk::Result::eErrorOutOfDeviceMemory:
            throw OutOfMemory("the GPU is out of memory; try a smaller image, less shadow memory or fewer techniques");
        case vk::Result::eErrorOutOfHostMemory: throw DeviceError("the graphics driver is out of memory");
        case vk::Result::eErrorDeviceLost:
            throw DeviceLostError("the GPU was lost: it was reset, or its watchdog stopped a long frame");
        case vk::Result::eErrorIncompatibleDriver: throw DeviceError("no Vulkan driver is installed");
        case vk::Result::eErrorLayerNotPresent: throw DeviceError("the Khronos validation layer is not installed");
        default: throw DeviceError(fmt::format("Vulkan error {} ({})", static_cast<int>(result), detail));
    }
}

}  // namespace raygauge::gpu
