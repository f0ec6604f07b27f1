#pragma once

#include "gpu/adapter.hpp"

struct VmaAllocator_T;

namespace raygauge::gpu {

/// A logical device with one queue and its memory. Each renderer has its own, with only the extensions that its
/// backend is about, so that no technique leans on another's and each one's memory is its own.
class Device {
public:
    Device(std::shared_ptr<const Adapter> adapter, Backend backend);

    [[nodiscard]] const vk::raii::Device& handle() const { return device_; }
    [[nodiscard]] const vk::raii::Device* operator->() const { return &device_; }
    [[nodiscard]] const vk::raii::Queue& queue() const { return queue_; }
    [[nodiscard]] const Adapter& adapter() const { return *adapter_; }
    [[nodiscard]] Backend backend() const { return backend_; }
    [[nodiscard]] bool tracesInHardware() const { return backend_ == Backend::Pipeline || backend_ == Backend::Query; }
    [[nodiscard]] const vk::PhysicalDeviceFeatures& features() const { return features_; }
    [[nodiscard]] VmaAllocator_T* allocator() const { return allocator_.get(); }

    /// The size of all live buffers and images, as the driver lays them out.
    [[nodiscard]] uint64_t allocatedBytes() const;

private:
    std::shared_ptr<const Adapter> adapter_;
    Backend backend_;
    vk::PhysicalDeviceFeatures features_;
    vk::raii::Device device_;
    vk::raii::Queue queue_;
    std::unique_ptr<VmaAllocator_T, void (*)(VmaAllocator_T*)> allocator_;
};

}  // namespace raygauge::gpu
