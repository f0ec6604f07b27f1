#include "gpu/capabilities.hpp"

#include <algorithm>

namespace raygauge::gpu {
namespace {

vk::PhysicalDeviceVulkan12Features features12(const vk::raii::PhysicalDevice& physical) {
    using Features = vk::PhysicalDeviceVulkan12Features;
    return physical.getFeatures2<vk::PhysicalDeviceFeatures2, Features>().get<Features>();
}

bool subgroupsCooperate(const vk::raii::PhysicalDevice& physical) {
    using Operation = vk::SubgroupFeatureFlagBits;
    using Properties = vk::PhysicalDeviceVulkan11Properties;
    constexpr auto needed = Operation::eBallot | Operation::eVote | Operation::eShuffle | Operation::eArithmetic;
    const auto properties = physical.getProperties2<vk::PhysicalDeviceProperties2, Properties>().get<Properties>();
    return (properties.subgroupSupportedOperations & needed) == needed && properties.subgroupSize >= 4;
}

}  // namespace

bool listsExtension(std::span<const vk::ExtensionProperties> extensions, std::string_view name) {
    return std::ranges::any_of(extensions, [&](const auto& listed) { return name == listed.extensionName.data(); });
}

Capabilities findCapabilities(const vk::raii::PhysicalDevice& physical) {
    const auto has = std::bind_front(listsExtension, physical.enumerateDeviceExtensionProperties());
    const vk::PhysicalDeviceFeatures features = physical.getFeatures();
    const bool structures = has(VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME);
    const bool software = physical.getProperties().deviceType == vk::PhysicalDeviceType::eCpu;
    const bool multiDraw = features.multiDrawIndirect == VK_TRUE && features.drawIndirectFirstInstance == VK_TRUE;
    return {
        .rayTracingPipeline = structures && has(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME),
        .rayQuery = structures && has(VK_KHR_RAY_QUERY_EXTENSION_NAME),
        .computeShading = subgroupsCooperate(physical) && features.shaderStorageImageWriteWithoutFormat == VK_TRUE,
        .layeredDraws = features12(physical).shaderOutputLayer == VK_TRUE,
        .multiDrawIndirect = multiDraw,
        .indirectCount = multiDraw && features12(physical).drawIndirectCount == VK_TRUE,
        .dualSourceBlending = features.dualSrcBlend == VK_TRUE,
        // llvmpipe spreads its taps towards the neighbouring lanes' UVs, whatever gradients it is given.
        .anisotropy = features.samplerAnisotropy == VK_TRUE && !software,
        .memoryBudget = has(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME),
        .shaderStatistics = has(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME),
    };
}

std::optional<std::string> missingRequirement(const vk::raii::PhysicalDevice& physical) {
    const vk::PhysicalDeviceVulkan12Features features = features12(physical);
    if (features.runtimeDescriptorArray == VK_FALSE || features.descriptorBindingPartiallyBound == VK_FALSE ||
        features.shaderSampledImageArrayNonUniformIndexing == VK_FALSE) {
        return "it lacks descriptor indexing";
    }
    if (physical.getFeatures().fragmentStoresAndAtomics == VK_FALSE) return "it lacks atomics in fragment shaders";
    return std::nullopt;
}

}  // namespace raygauge::gpu
