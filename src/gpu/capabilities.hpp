#pragma once

#include "gpu/vulkan.hpp"
#include "raygauge/device.hpp"

// Raygauge is written against Vulkan 1.1 and extensions, whatever version the device has. So a phone runs the same code
// as a desktop, and what it may lack is listed here.
namespace raygauge::gpu {

/// What a device offers beyond the minimum, less what its driver gets wrong. A Device enables exactly these, so to
/// clear one is to behave as a device without it.
struct Capabilities {
    bool rayTracingPipeline = false;
    bool rayQuery = false;
    bool computeShading = false;   // subgroup ballot, vote, shuffle and arithmetic, and stores to any image format
    bool reconvergence = false;    // lanes that part at a branch meet again after it
    bool dynamicCullMode = false;  // or else each mode takes a pipeline
    bool layeredDraws = false;     // a vertex shader can choose the layer
    bool multiDrawIndirect = false;
    bool indirectCount = false;  // a shader can write the number of those draws too
    bool dualSourceBlending = false;
    bool floatBlending = false;      // into RGBA32F
    bool specializedArrays = false;  // a specialization constant can give an array's size
    bool anisotropy = false;
    bool memoryBudget = false;  // the driver says how much memory this process can have
    bool shaderStatistics = false;
    std::optional<uint64_t> mostTrianglesInPass;

    [[nodiscard]] bool accelerationStructures() const { return rayTracingPipeline || rayQuery; }
};

/// Newer than the Vulkan headers of Debian 12.
inline constexpr const char* reconvergenceExtension = "VK_KHR_shader_maximal_reconvergence";
struct ReconvergenceFeatures {
    uint32_t sType = 1000434000;
    void* pNext = nullptr;
    vk::Bool32 shaderMaximalReconvergence = VK_TRUE;
};

/// A physical device of Vulkan 1.1 or later, as an instance sees it.
class DeviceQuery {
public:
    /// `version` is the lower of the instance's and the device's.
    DeviceQuery(const vk::raii::PhysicalDevice& physical, uint32_t version);

    /// Why Raygauge cannot use the device at all.
    [[nodiscard]] std::optional<std::string> missingRequirement() const;
    [[nodiscard]] Capabilities capabilities(std::span<const DeviceFeature> disabled) const;
    /// Its name and version.
    [[nodiscard]] std::string driver() const;

private:
    [[nodiscard]] bool has(std::string_view extension) const;
    /// For an extension that Vulkan 1.2 took in, and which a newer device need not list.
    [[nodiscard]] bool hasPromoted(std::string_view extension) const;
    [[nodiscard]] vk::PhysicalDeviceDriverProperties driverProperties() const;

    const vk::raii::PhysicalDevice& physical_;
    uint32_t version_;
    std::vector<vk::ExtensionProperties> extensions_;
};

[[nodiscard]] bool isTileBased(uint32_t vendorId);

[[nodiscard]] bool listsExtension(std::span<const vk::ExtensionProperties> extensions, std::string_view name);

}  // namespace raygauge::gpu
