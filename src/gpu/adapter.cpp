#include "gpu/adapter.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace raygauge::gpu {
namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL forwardMessage(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                              VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                              const VkDebugUtilsMessengerCallbackDataEXT* data, void* warn) {
    (*static_cast<const Warn*>(warn))(data->pMessage);
    return VK_FALSE;
}

bool isDisabled(const DeviceOptions& options, DeviceFeature feature) {
    return std::ranges::count(options.disabledFeatures, feature) > 0;
}

int rankOf(vk::PhysicalDeviceType type) {
    if (type == vk::PhysicalDeviceType::eDiscreteGpu) return 3;
    if (type == vk::PhysicalDeviceType::eIntegratedGpu) return 2;
    return type == vk::PhysicalDeviceType::eCpu ? 0 : 1;
}

std::optional<std::string> chooseQueue(Adapter& adapter) {
    constexpr vk::QueueFlags needed = vk::QueueFlagBits::eGraphics | vk::QueueFlagBits::eCompute;
    const auto families = adapter.physical.getQueueFamilyProperties();
    const auto merit = [&](const vk::QueueFamilyProperties& family) {
        return std::pair((family.queueFlags & needed) == needed, family.timestampValidBits > 0);
    };
    const auto best = std::ranges::max_element(families, {}, merit);
    if (best == families.end() || !merit(*best).first) return "it has no queue for graphics and compute";
    adapter.queueFamily = static_cast<uint32_t>(best - families.begin());
    adapter.timestampBits = best->timestampValidBits;
    return std::nullopt;
}

void describe(Adapter& adapter, const DeviceOptions& options) {
    const vk::PhysicalDeviceProperties properties = adapter.physical.getProperties();
    const uint32_t usable = std::min(properties.apiVersion, adapter.instance->version());
    const uint32_t version = isDisabled(options, DeviceFeature::Vulkan12) ? usable : properties.apiVersion;
    DeviceInfo& info = adapter.info;
    info.name = properties.deviceName.data();
    info.vulkanVersion = fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version),
                                     VK_API_VERSION_PATCH(version));
    info.software = properties.deviceType == vk::PhysicalDeviceType::eCpu;
    info.tileBased = isTileBased(properties.vendorID);
    adapter.limits = properties.limits;
    adapter.rank = rankOf(properties.deviceType);
    const vk::PhysicalDeviceMemoryProperties memory = adapter.physical.getMemoryProperties();
    for (const vk::MemoryHeap& heap : std::span(memory.memoryHeaps.data(), memory.memoryHeapCount)) {
        if (heap.flags & vk::MemoryHeapFlagBits::eDeviceLocal) info.memoryBytes = std::max(info.memoryBytes, heap.size);
    }
    if (version < VK_API_VERSION_1_1) {
        info.inadequacy = fmt::format("it has Vulkan {}, and 1.1 is needed", info.vulkanVersion);
        return;
    }

    using Ids = vk::PhysicalDeviceIDProperties;
    const auto chain = adapter.physical.getProperties2<vk::PhysicalDeviceProperties2, Ids>();
    std::ranges::copy(chain.get<Ids>().deviceUUID, adapter.uuid.begin());
    const DeviceQuery query(adapter.physical, usable);
    info.driver = query.driver();
    info.inadequacy = query.missingRequirement();
    if (!info.inadequacy) info.inadequacy = chooseQueue(adapter);
    info.timestamps = adapter.timestampBits > 0 && !isDisabled(options, DeviceFeature::Timestamps);
    adapter.capabilities = query.capabilities(options.disabledFeatures);
}

}  // namespace

vk::raii::Context Instance::openLoader() {
    try {
        return {};
    } catch (const std::runtime_error&) {
        throw DeviceError("the Vulkan loader is not installed; on Debian it is the package libvulkan1");
    }
}

Instance::Instance(const DeviceOptions& options, std::vector<const char*> extensions)
    : warn_(options.warn),
      version_(isDisabled(options, DeviceFeature::Vulkan12) ? VK_API_VERSION_1_1 : VK_API_VERSION_1_2),
      takesLabels_(options.validation ||
                   listsExtension(loader_.enumerateInstanceExtensionProperties(), VK_EXT_DEBUG_UTILS_EXTENSION_NAME)) {
    const vk::ApplicationInfo application{.pApplicationName = "Raygauge", .apiVersion = version_};
    if (takesLabels_) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (options.validation) extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    vk::InstanceCreateInfo create{.pApplicationInfo = &application,
                                  .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data()};
    if (!options.validation) {
        instance_ = vk::raii::Instance(loader_, create);
        return;
    }

    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const auto synchronization = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
    const vk::ValidationFeaturesEXT checks{.enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronization};
    create.pNext = &checks;
    create.enabledLayerCount = 1;
    create.ppEnabledLayerNames = &layer;
    instance_ = vk::raii::Instance(loader_, create);

    // The C struct, because the C++ callback's type differs between header versions.
    const VkDebugUtilsMessengerCreateInfoEXT listen{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                       VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                    .pfnUserCallback = forwardMessage,
                                                    .pUserData = &warn_};
    vk::DebugUtilsMessengerCreateInfoEXT messenger;
    messenger = listen;
    messenger_ = vk::raii::DebugUtilsMessengerEXT(instance_, messenger);
}

std::vector<Adapter> findAdapters(const DeviceOptions& options, const std::vector<const char*>& windowExtensions) {
    const auto instance = std::make_shared<Instance>(options, windowExtensions);
    std::vector<Adapter> adapters;
    for (vk::raii::PhysicalDevice& physical : instance->handle().enumeratePhysicalDevices()) {
        Adapter adapter{.instance = instance,
                        .physical = std::move(physical),
                        .memoryLimitBytes = options.memoryLimitBytes,
                        .reportShader = options.reportShader};
        adapter.info.index = static_cast<uint32_t>(adapters.size());
        adapter.presents = !windowExtensions.empty();
        describe(adapter, options);
        if (!options.reportShader) adapter.capabilities.shaderStatistics = false;  // it can slow the compiler
        adapters.push_back(std::move(adapter));
    }
    return adapters;
}

}  // namespace raygauge::gpu
