#pragma once

#include "gpu/vulkan.hpp"

namespace raygauge::gpu {

/// Throws the DeviceError that tells a user what this failure means.
[[noreturn]] void fail(vk::Result result, std::string_view detail);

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
