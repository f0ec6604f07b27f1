#pragma once

#include "gpu/vulkan.hpp"
#include "raygauge/error.hpp"

namespace raygauge::gpu {

struct OutOfMemory : DeviceError {
    using DeviceError::DeviceError;
};

/// Throws the DeviceError that tells a user what this failure means.
[[noreturn]] void fail(vk::Result result, std::string_view detail);

inline void check(VkResult result, std::string_view detail) {
    if (result != VK_SUCCESS) fail(static_cast<vk::Result>(result), detail);
}

/// Runs `work` at the library's edge, where Vulkan's exceptions become ours.
template <typename Work>
decltype(auto) guarded(Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const vk::SystemError& error) {
        fail(static_cast<vk::Result>(error.code().value()), error.what());
    }
}

}  // namespace raygauge::gpu
