#include "gpu/device.hpp"

#include <vk_mem_alloc.h>

#include <algorithm>

#include "gpu/errors.hpp"

namespace raygauge::gpu {
namespace {

vk::Bool32 flag(bool set) {
    return set ? VK_TRUE : VK_FALSE;
}

vk::PhysicalDeviceFeatures chooseFeatures(const Adapter& adapter) {
    const vk::PhysicalDeviceFeatures offered = adapter.physical.getFeatures();
    const Capabilities& has = adapter.capabilities;
    return {.fullDrawIndexUint32 = offered.fullDrawIndexUint32,
            .dualSrcBlend = flag(has.dualSourceBlending),
            .multiDrawIndirect = flag(has.multiDrawIndirect),
            .drawIndirectFirstInstance = flag(has.multiDrawIndirect),
            .samplerAnisotropy = flag(has.anisotropy),
            .fragmentStoresAndAtomics = VK_TRUE,
            .shaderStorageImageWriteWithoutFormat = offered.shaderStorageImageWriteWithoutFormat,
            .shaderSampledImageArrayDynamicIndexing = offered.shaderSampledImageArrayDynamicIndexing};
}

vk::raii::Device createDevice(const Adapter& adapter) {
    const Capabilities& has = adapter.capabilities;
    const vk::PhysicalDeviceFeatures features = chooseFeatures(adapter);
    void* chain = nullptr;
    std::vector<const char*> extensions;
    const auto enable = [&](auto& feature, std::initializer_list<const char*> names) {
        feature.pNext = std::exchange(chain, &feature);
        extensions.insert(extensions.end(), names);
    };

    // A device that has taken these into its core need not list them.
    const std::vector<vk::ExtensionProperties> listed = adapter.physical.enumerateDeviceExtensionProperties();
    for (const char* name : {VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME, VK_KHR_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME,
                             VK_KHR_SPIRV_1_4_EXTENSION_NAME, VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME}) {
        if (listsExtension(listed, name)) extensions.push_back(name);
    }

    vk::PhysicalDeviceDescriptorIndexingFeatures indexing{.shaderSampledImageArrayNonUniformIndexing = VK_TRUE,
                                                          .descriptorBindingPartiallyBound = VK_TRUE,
                                                          .runtimeDescriptorArray = VK_TRUE};
    vk::PhysicalDeviceBufferDeviceAddressFeatures addresses{.bufferDeviceAddress = VK_TRUE};
    vk::PhysicalDeviceExtendedDynamicStateFeaturesEXT dynamicState{.extendedDynamicState = VK_TRUE};
    vk::PhysicalDeviceAccelerationStructureFeaturesKHR structures{.accelerationStructure = VK_TRUE};
    vk::PhysicalDeviceRayTracingPipelineFeaturesKHR pipeline{.rayTracingPipeline = VK_TRUE};
    vk::PhysicalDeviceRayQueryFeaturesKHR query{.rayQuery = VK_TRUE};
    vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{.pipelineExecutableInfo = VK_TRUE};
    ReconvergenceFeatures reconvergence;
    enable(indexing, {});
    enable(addresses, {});
    if (has.reconvergence) enable(reconvergence, {reconvergenceExtension});
    if (has.dynamicCullMode) enable(dynamicState, {VK_EXT_EXTENDED_DYNAMIC_STATE_EXTENSION_NAME});
    if (has.accelerationStructures()) {
        enable(structures,
               {VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME, VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME});
    }
    if (has.rayTracingPipeline) enable(pipeline, {VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME});
    if (has.rayQuery) enable(query, {VK_KHR_RAY_QUERY_EXTENSION_NAME});
    if (has.shaderStatistics) enable(statistics, {VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME});
    if (has.layeredDraws) extensions.push_back(VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME);
    if (has.indirectCount) extensions.push_back(VK_KHR_DRAW_INDIRECT_COUNT_EXTENSION_NAME);
    if (has.memoryBudget) extensions.push_back(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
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
    VmaAllocatorCreateFlags flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT;
    if (adapter.capabilities.memoryBudget) flags |= VMA_ALLOCATOR_CREATE_EXT_MEMORY_BUDGET_BIT;
    const auto* loader = adapter.instance->handle().getDispatcher();
    const VmaVulkanFunctions functions{.vkGetInstanceProcAddr = loader->vkGetInstanceProcAddr,
                                       .vkGetDeviceProcAddr = loader->vkGetDeviceProcAddr};
    const VmaAllocatorCreateInfo create{
        .flags = flags,
        .physicalDevice = *adapter.physical,
        .device = *device,
        .preferredLargeHeapBlockSize = VkDeviceSize{16} << 20,  // the default of 256 MiB would dwarf a small scene
        .pVulkanFunctions = &functions,
        .instance = *adapter.instance->handle(),
        .vulkanApiVersion = VK_API_VERSION_1_1};
    VmaAllocator allocator = nullptr;
    check(vmaCreateAllocator(&create, &allocator), "creating the allocator");
    return allocator;
}

/// The largest heap of the device's own. A desktop GPU has a small one beside it, that the CPU can write.
VmaBudget deviceBudget(VmaAllocator allocator) {
    const VkPhysicalDeviceMemoryProperties* memory = nullptr;
    vmaGetMemoryProperties(allocator, &memory);
    const std::span heaps(std::begin(memory->memoryHeaps), memory->memoryHeapCount);
    const auto largest = std::ranges::max_element(heaps, {}, [](const VkMemoryHeap& heap) {
        return std::pair(heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT, heap.size);
    });
    std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> budgets{};
    vmaSetCurrentFrameIndex(allocator, 0);  // makes it ask the driver again
    vmaGetHeapBudgets(allocator, budgets.data());
    return budgets.at(largest - heaps.begin());
}

}  // namespace

Device::Device(Adapter adapter, std::string_view cachedPipelines)
    : adapter_(std::move(adapter)),
      device_(createDevice(adapter_)),
      queue_(device_, adapter_.queueFamily, 0),
      pipelineCache_(device_, {.initialDataSize = cachedPipelines.size(), .pInitialData = cachedPipelines.data()}),
      memory_(createAllocator(adapter_, device_), vmaDestroyAllocator) {}

bool Device::supports(vk::Format format, vk::FormatFeatureFlags features) const {
    return (adapter_.physical.getFormatProperties(format).optimalTilingFeatures & features) == features;
}

void Device::submit(const vk::SubmitInfo& work, vk::Fence fence) const {
    const auto lock = lockQueue();
    queue_.submit(work, fence);
}

vk::Result Device::present(const vk::PresentInfoKHR& image) const {
    const auto lock = lockQueue();
    return queue_.presentKHR(image);
}

std::string Device::pipelineCacheData() const {
    const std::vector<uint8_t> data = pipelineCache_.getData();
    return {data.begin(), data.end()};
}

uint64_t Device::allocatedBytes() const {
    VmaTotalStatistics statistics{};
    vmaCalculateStatistics(memory(), &statistics);
    return statistics.total.statistics.allocationBytes;
}

uint64_t Device::freeBytes() const {
    const VmaBudget heap = deviceBudget(memory());
    const uint64_t ours = heap.statistics.allocationBytes;
    const uint64_t unusedInBlocks = heap.statistics.blockBytes - ours;
    const uint64_t inBudget = heap.budget - std::min(heap.usage, heap.budget) + unusedInBlocks;
    const uint64_t limit = adapter_.memoryLimitBytes.value_or(UINT64_MAX);
    return std::min(inBudget, limit - std::min(ours, limit));
}

void Device::label(vk::ObjectType type, uint64_t object, std::string_view name) const {
    if (!adapter_.instance->takesLabels()) return;
    device_.setDebugUtilsObjectNameEXT(
        {.objectType = type, .objectHandle = object, .pObjectName = std::string(name).c_str()});
}

}  // namespace raygauge::gpu
