#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "raygauge/device.hpp"

namespace raygauge::opengl {

/// An EGL device with OpenGL 4.5.
struct Adapter {
    void* display = nullptr;  // an EGLDisplay, which lasts as long as the process
    std::string name;
    bool software = false;
    bool sameAsVulkan = false;
};

/// The Vulkan device if EGL has it, or else the best other one. Throws UnsupportedError when none is adequate.
[[nodiscard]] Adapter findAdapter(const DeviceInfo& vulkan, std::span<const uint8_t> vulkanUuid);

}  // namespace raygauge::opengl
