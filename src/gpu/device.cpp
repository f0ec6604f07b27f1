#include "gpu/device.hpp"

#include <vk_mem_alloc.h>

#include "gpu/errors.hpp"

namespace raygauge::gpu {
namespace {

vk::PhysicalDeviceFeatures chooseFeatures(const Adapter& adapter) {
    const vk::PhysicalDeviceFeatures offered = adapter.physical.getFeatures();
    return {.fullDrawIndexUint32 = offered.fullDrawIndexUint32,
            .dualSrcBlend = offered.dualSrcBlend,
            .multiDrawIndirect = offered.multiDrawIndirect,
            .drawIndirectFirstInstance = offered.drawIndirectFirstInstance,
            // llvmpipe spreads its taps towards the neighbouring lanes' UVs, whatever gradients it is given.
            .samplerAnisotropy = adapter.info.software ? VK_FALSE : offered.samplerAnisotropy,
            .fragmentStoresAndAtomics = VK_TRUE,
            .shaderSampledImageArrayDynamicIndexing = offered.shaderSampledImageArrayDynamicIndexing};
}

vk::raii::Device createDevice(const Adapter& adapter, Backend backend, const vk::PhysicalDeviceFeatures& features) {
    void* chain = nullptr;
    std::vector<const char*> extensions;
    const auto enable = [&](auto& feature, std::initializer_list<const char*> names) {
        feature.pNext = std::exchange(chain, &feature);
        extensions.insert(extensions.end(), names);
    };

    vk::PhysicalDeviceVulkan12Features features12{.shaderSampledImageArrayNonUniformIndexing = VK_TRUE,
                                                  .runtimeDescriptorArray = VK_TRUE,
                                                  .bufferDeviceAddress = VK_TRUE,
                                                  .shaderOutputLayer = adapter.layeredDraws ? VK_TRUE : VK_FALSE};
    vk::PhysicalDeviceVulkan13Features features13{.synchronization2 = VK_TRUE};
    vk::PhysicalDeviceAccelerationStructureFeaturesKHR structures{.accelerationStructure = VK_TRUE};
    vk::PhysicalDeviceRayTracingPipelineFeaturesKHR pipeline{.rayTracingPipeline = VK_TRUE};
    vk::PhysicalDeviceRayQueryFeaturesKHR query{.rayQuery = VK_TRUE};
    vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{.pipelineExecutableInfo = VK_TRUE};
    enable(features12, {});
    enable(features13, {});
    if (backend == Backend::Pipeline || backend == Backend::Query) {
        enable(structures,
               {VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME, VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME});
    }
    if (backend == Backend::Pipeline) enable(pipeline, {VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME});
    if (backend == Backend::Query) enable(query, {VK_KHR_RAY_QUERY_EXTENSION_NAME});
    if (adapter.reportShader && adapter.shaderStatistics) {
        enable(statistics, {VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME});
    }
    if (adapter.presents) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);

    const float priority = 1.0F;
    const vk::DeviceQueueCreateInfo queue{
        .queueFamilyIndex = adapter.queueFamily, .queueCount = 1, .pQueuePriorities = &priority};
    return {adapter.physical, vk::DeviceCreateInfo{.pNext = chain,
                                                   .queueCreateInfoCount = 1,
                                                   .pQueueCreateInfos = &queue,
                                                   .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                                   .ppEnabledExtensionNames = extensions.data(),
                                                   .pEnabledFeatures = &features}};
}

VmaAllocator createAllocator(const Adapter& adapter, const vk::raii::Device& device) {
    const VmaAllocatorCreateInfo create{
        .flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
        .physicalDevice = *adapter.physical,
        .device = *device,
        .preferredLargeHeapBlockSize = VkDeviceSize{16} << 20,  // the default of 256 MiB would dwarf a small scene
        .instance = *adapter.instance->handle(),
        .vulkanApiVersion = VK_API_VERSION_1_3};
    VmaAllocator allocator = nullptr;
    if (const VkResult result = vmaCreateAllocator(&create, &allocator); result != VK_SUCCESS) {
        fail(static_cast<vk::Result>(result), "creating the allocator");
    }
    return allocator;
}

}  // namespace

Device::Device(std::shared_ptr<const Adapter> adapter, Backend backend)
    : adapter_(std::move(adapter)),
      backend_(backend),
      features_(chooseFeatures(*adapter_)),
      device_(createDevice(*adapter_, backend, features_)),
      queue_(device_, adapter_->queueFamily, 0),
      allocator_(createAllocator(*adapter_, device_), vmaDestroyAllocator) {}

uint64_t Device::allocatedBytes() const {
    VmaTotalStatistics statistics{};
    vmaCalculateStatistics(allocator(), &statistics);
    return statistics.total.statistics.allocationBytes;
}

}  // namespace raygauge::gpu
