#pragma once

#include "gpu/vulkan.hpp"

namespace raygauge::gpu {

/// What a device offers beyond the minimum, less what its driver gets wrong. A Device enables exactly these, so to
/// clear one is to behave as a device without it.
struct Capabilities {
    bool rayTracingPipeline = false;
    bool rayQuery = false;
    bool computeShading = false;  // subgroup ballot, vote, shuffle and arithmetic, and stores to any image format
    bool layeredDraws = false;    // a vertex shader can choose the layer
    bool multiDrawIndirect = false;
    bool indirectCount = false;  // a shader can write the number of those draws too
    bool dualSourceBlending = false;
    bool anisotropy = false;
    bool memoryBudget = false;  // the driver says how much memory this process can have
    bool shaderStatistics = false;

    [[nodiscard]] bool accelerationStructures() const { return rayTracingPipeline || rayQuery; }
};

/// The device must have Vulkan 1.3.
[[nodiscard]] Capabilities findCapabilities(const vk::raii::PhysicalDevice& physical);

/// Why Raygauge cannot use the device at all, which must have Vulkan 1.3.
[[nodiscard]] std::optional<std::string> missingRequirement(const vk::raii::PhysicalDevice& physical);

[[nodiscard]] bool listsExtension(std::span<const vk::ExtensionProperties> extensions, std::string_view name);

}  // namespace raygauge::gpu
