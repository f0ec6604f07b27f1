#pragma once

#include "gpu/capabilities.hpp"
#include "raygauge/device.hpp"

namespace raygauge::gpu {

class Instance {
public:
    Instance(const DeviceOptions& options, std::vector<const char*> extensions);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance() = default;

    [[nodiscard]] const vk::raii::Instance& handle() const { return instance_; }
    /// The newest Vulkan that its devices may be used with.
    [[nodiscard]] uint32_t version() const { return version_; }
    /// Whether objects and commands can be given names.
    [[nodiscard]] bool takesLabels() const { return takesLabels_; }

private:
    [[nodiscard]] static vk::raii::Context openLoader();

    Warn warn_;  // the messenger points at it
    vk::raii::Context loader_ = openLoader();
    uint32_t version_;
    bool takesLabels_;
    vk::raii::Instance instance_ = nullptr;
    vk::raii::DebugUtilsMessengerEXT messenger_ = nullptr;
};

/// A physical device, and what it offers.
struct Adapter {
    std::shared_ptr<Instance> instance;
    vk::raii::PhysicalDevice physical = nullptr;
    DeviceInfo info;
    vk::PhysicalDeviceLimits limits;
    std::array<uint8_t, VK_UUID_SIZE> uuid{};
    uint32_t queueFamily = 0;
    uint32_t timestampBits = 0;  // if info.timestamps
    int rank = 0;                // the higher, the likelier to be the GPU that the user means
    Capabilities capabilities;
    std::optional<uint64_t> memoryLimitBytes;
    bool presents = false;
    std::function<void(const ShaderStatistics&)> reportShader;
};

/// Every physical device. Throws DeviceError when there is no driver. With a window system's extensions, they present.
[[nodiscard]] std::vector<Adapter> findAdapters(const DeviceOptions& options,
                                                const std::vector<const char*>& windowExtensions = {});

}  // namespace raygauge::gpu
