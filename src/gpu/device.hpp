#pragma once

#include <mutex>

#include "gpu/adapter.hpp"

struct VmaAllocator_T;

namespace raygauge::gpu {

/// A logical device with one queue, its memory and its pipeline cache. Any number of threads may use it.
class Device {
public:
    /// `cachedPipelines` is what pipelineCacheData() gave in an earlier run.
    explicit Device(Adapter adapter, std::string_view cachedPipelines = {});

    [[nodiscard]] const vk::raii::Device& handle() const { return device_; }
    [[nodiscard]] const vk::raii::Device* operator->() const { return &device_; }
    [[nodiscard]] const Adapter& adapter() const { return adapter_; }
    [[nodiscard]] const Capabilities& capabilities() const { return adapter_.capabilities; }
    [[nodiscard]] bool supports(vk::Format format, vk::FormatFeatureFlags features) const;

    /// While this is held, no other thread submits. Work that is recorded under it runs in the order of recording.
    [[nodiscard]] std::unique_lock<std::recursive_mutex> lockQueue() const { return std::unique_lock(queueMutex_); }
    void submit(const vk::SubmitInfo& work, vk::Fence fence) const;
    [[nodiscard]] vk::Result present(const vk::PresentInfoKHR& image) const;

    [[nodiscard]] const vk::raii::PipelineCache& pipelineCache() const { return pipelineCache_; }
    [[nodiscard]] std::string pipelineCacheData() const;

    [[nodiscard]] VmaAllocator_T* memory() const { return memory_.get(); }
    /// The size of all live buffers and images, as the driver lays them out.
    [[nodiscard]] uint64_t allocatedBytes() const;
    /// How much more fits in the device's own memory, by the driver's budget and Adapter::memoryLimitBytes.
    [[nodiscard]] uint64_t freeBytes() const;

    /// Names the object for RenderDoc, AGI and the validation layer.
    template <typename Handle>
    void label(Handle object, std::string_view name) const {
        label(Handle::objectType, std::bit_cast<uint64_t>(object), name);
    }

private:
    void label(vk::ObjectType type, uint64_t object, std::string_view name) const;

    Adapter adapter_;
    vk::raii::Device device_;
    vk::raii::Queue queue_;
    mutable std::recursive_mutex queueMutex_;
    vk::raii::PipelineCache pipelineCache_;
    std::unique_ptr<VmaAllocator_T, void (*)(VmaAllocator_T*)> memory_;
};

}  // namespace raygauge::gpu
