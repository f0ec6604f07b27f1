#include "gpu/capabilities.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace raygauge::gpu {
namespace {

enum Vendor : uint16_t { Arm = 0x13B5, Qualcomm = 0x5143, Imagination = 0x1010, Apple = 0x106B, Broadcom = 0x14E4 };

// A Mali keeps a render pass's vertices in 180 MB, and loses the device when they overflow. Our largest vertex takes
// about 110 bytes, so this allows for more than one and a half to a triangle.
constexpr uint64_t maliTrianglesInPass = 1'000'000;

template <typename Features>
Features featuresOf(const vk::raii::PhysicalDevice& physical) {
    return physical.getFeatures2<vk::PhysicalDeviceFeatures2, Features>().template get<Features>();
}

template <typename Properties>
Properties propertiesOf(const vk::raii::PhysicalDevice& physical) {
    return physical.getProperties2<vk::PhysicalDeviceProperties2, Properties>().template get<Properties>();
}

bool subgroupsCooperate(const vk::raii::PhysicalDevice& physical) {
    using Operation = vk::SubgroupFeatureFlagBits;
    constexpr auto needed = Operation::eBallot | Operation::eVote | Operation::eShuffle | Operation::eArithmetic;
    const auto subgroups = propertiesOf<vk::PhysicalDeviceSubgroupProperties>(physical);
    return (subgroups.supportedOperations & needed) == needed && subgroups.subgroupSize >= 4;
}

bool indexesTextures(const vk::raii::PhysicalDevice& physical) {
    const auto features = featuresOf<vk::PhysicalDeviceDescriptorIndexingFeatures>(physical);
    return features.runtimeDescriptorArray == VK_TRUE && features.descriptorBindingPartiallyBound == VK_TRUE &&
           features.shaderSampledImageArrayNonUniformIndexing == VK_TRUE;
}

}  // namespace

bool isTileBased(uint32_t vendorId) {
    return std::ranges::count(std::array{Arm, Qualcomm, Imagination, Apple, Broadcom}, vendorId) > 0;
}

bool listsExtension(std::span<const vk::ExtensionProperties> extensions, std::string_view name) {
    return std::ranges::any_of(extensions, [&](const auto& listed) { return name == listed.extensionName.data(); });
}

DeviceQuery::DeviceQuery(const vk::raii::PhysicalDevice& physical, uint32_t version)
    : physical_(physical), version_(version), extensions_(physical.enumerateDeviceExtensionProperties()) {}

bool DeviceQuery::has(std::string_view extension) const {
    return listsExtension(extensions_, extension);
}

bool DeviceQuery::hasPromoted(std::string_view extension) const {
    return version_ >= VK_API_VERSION_1_2 || has(extension);
}

vk::PhysicalDeviceDriverProperties DeviceQuery::driverProperties() const {
    using Properties = vk::PhysicalDeviceDriverProperties;
    return hasPromoted(VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME) ? propertiesOf<Properties>(physical_) : Properties{};
}

std::string DeviceQuery::driver() const {
    const vk::PhysicalDeviceDriverProperties driver = driverProperties();
    if (driver.driverName.front() == 0) return fmt::format("version {:#x}", physical_.getProperties().driverVersion);
    return fmt::format("{} {}", driver.driverName.data(), driver.driverInfo.data());
}

std::optional<std::string> DeviceQuery::missingRequirement() const {
    if (!hasPromoted(VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME) || !indexesTextures(physical_)) {
        return "it lacks descriptor indexing (VK_EXT_descriptor_indexing)";
    }
    if (!hasPromoted(VK_KHR_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME) ||
        featuresOf<vk::PhysicalDeviceBufferDeviceAddressFeatures>(physical_).bufferDeviceAddress == VK_FALSE) {
        return "it lacks buffer addresses (VK_KHR_buffer_device_address)";
    }
    if (physical_.getFeatures().fragmentStoresAndAtomics == VK_FALSE) return "it lacks atomics in fragment shaders";
    return std::nullopt;
}

Capabilities DeviceQuery::capabilities(std::span<const DeviceFeature> disabled) const {
    using enum DeviceFeature;
    const auto allows = [&](DeviceFeature feature) { return std::ranges::count(disabled, feature) == 0; };
    const vk::PhysicalDeviceFeatures features = physical_.getFeatures();
    const vk::PhysicalDeviceProperties properties = physical_.getProperties();
    const vk::FormatFeatureFlags ofFloats =
        physical_.getFormatProperties(vk::Format::eR32G32B32A32Sfloat).optimalTilingFeatures;
    const bool structures = has(VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME);
    const bool multiDraw =
        allows(MultiDraw) && features.multiDrawIndirect == VK_TRUE && features.drawIndirectFirstInstance == VK_TRUE;
    const bool software = properties.deviceType == vk::PhysicalDeviceType::eCpu;
    const bool qualcommsDriver =
        properties.vendorID == Qualcomm && driverProperties().driverID != vk::DriverId::eMesaTurnip;
    const bool largePasses = allows(LargePasses) && properties.vendorID != Arm;
    return {
        .rayTracingPipeline = structures && has(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME),
        .rayQuery = structures && has(VK_KHR_RAY_QUERY_EXTENSION_NAME),
        .computeShading = allows(Subgroups) && subgroupsCooperate(physical_) &&
                          features.shaderStorageImageWriteWithoutFormat == VK_TRUE,
        .reconvergence = allows(Reconvergence) && has(reconvergenceExtension),
        .dynamicCullMode = allows(DynamicCullMode) && has(VK_EXT_EXTENDED_DYNAMIC_STATE_EXTENSION_NAME),
        .layeredDraws = allows(LayeredDraws) && has(VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME),
        .multiDrawIndirect = multiDraw,
        .indirectCount = allows(IndirectCount) && multiDraw && has(VK_KHR_DRAW_INDIRECT_COUNT_EXTENSION_NAME),
        .dualSourceBlending = allows(DualSourceBlend) && features.dualSrcBlend == VK_TRUE,
        .floatBlending = allows(FloatBlend) && bool(ofFloats & vk::FormatFeatureFlagBits::eColorAttachmentBlend),
        // Qualcomm's own compiler is reported to get such arrays wrong.
        .specializedArrays = allows(SpecializedArrays) && !qualcommsDriver,
        // llvmpipe spreads its taps towards the neighbouring lanes' UVs, whatever gradients it is given.
        .anisotropy = features.samplerAnisotropy == VK_TRUE && !software,
        .memoryBudget = allows(MemoryBudget) && has(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME),
        .shaderStatistics = has(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME),
        .mostTrianglesInPass = largePasses ? std::nullopt : std::optional(maliTrianglesInPass),
    };
}

}  // namespace raygauge::gpu
