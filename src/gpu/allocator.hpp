#pragma once

#include <atomic>

#include "gpu/device.hpp"

struct VmaAllocation_T;

namespace raygauge::gpu {

enum class Residence : uint8_t {
    Device,
    Tile,  // for an attachment that never leaves a render pass: a tile-based GPU gives it no memory at all
    Upload,
    Readback,
};

/// Takes memory from a device for one owner, and counts what that owner holds. Copies share the count.
class Allocator {
public:
    struct Free {
        VmaAllocator_T* memory;
        std::shared_ptr<std::atomic<uint64_t>> heldBytes;
        uint64_t bytes;

        void operator()(VmaAllocation_T* allocation) const;
    };
    using Allocation = std::unique_ptr<VmaAllocation_T, Free>;

    explicit Allocator(const Device& device) : device_(&device) {}

    [[nodiscard]] const Device& device() const { return *device_; }
    [[nodiscard]] uint64_t heldBytes() const { return *heldBytes_; }
    /// Counts memory that the owner shares with others as its own too.
    void countShared(uint64_t bytes) const { *heldBytes_ += bytes; }

    /// Throws DeviceError when the device's own memory has no room. Nothing spills into system memory, where it would
    /// be timed at the speed of the bus.
    [[nodiscard]] Allocation allocate(std::string_view label, const vk::MemoryRequirements& needs,
                                      Residence residence) const;
    /// The same check alone, to refuse a group of allocations before the first is made.
    void requireRoom(std::string_view label, uint64_t bytes) const;

private:
    const Device* device_;
    std::shared_ptr<std::atomic<uint64_t>> heldBytes_ = std::make_shared<std::atomic<uint64_t>>(0);
};

}  // namespace raygauge::gpu
