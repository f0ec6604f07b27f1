#include "gpu/allocator.hpp"

#include <fmt/core.h>
#include <vk_mem_alloc.h>

#include "gpu/errors.hpp"

namespace raygauge::gpu {
namespace {

VmaAllocationCreateInfo placement(Residence residence) {
    constexpr VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    switch (residence) {
        case Residence::Device:
            return {.flags = VMA_ALLOCATION_CREATE_WITHIN_BUDGET_BIT,
                    .requiredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
        case Residence::Tile:
            return {.flags = VMA_ALLOCATION_CREATE_WITHIN_BUDGET_BIT | VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT,
                    .requiredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                    .preferredFlags = VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT};
        case Residence::Upload: return {.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT, .requiredFlags = mappable};
        case Residence::Readback:
            return {.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT,
                    .requiredFlags = mappable,
                    .preferredFlags = VK_MEMORY_PROPERTY_HOST_CACHED_BIT};
    }
    return {};
}

}  // namespace

void Allocator::Free::operator()(VmaAllocation_T* allocation) const {
    vmaFreeMemory(memory, allocation);
    *heldBytes -= bytes;
}

void Allocator::requireRoom(std::string_view label, uint64_t bytes) const {
    const uint64_t free = device_->freeBytes();
    if (bytes <= free) return;
    constexpr double mebibyte = 1 << 20;
    throw OutOfMemory(fmt::format("{} has {:.1f} MiB free, and {:.1f} MiB are needed for: {}",
                                  device_->adapter().info.name, static_cast<double>(free) / mebibyte,
                                  static_cast<double>(bytes) / mebibyte, label));
}

Allocator::Allocation Allocator::allocate(std::string_view label, const vk::MemoryRequirements& needs,
                                          Residence residence) const {
    if (residence == Residence::Device || residence == Residence::Tile) requireRoom(label, needs.size);
    const VkMemoryRequirements requirements = needs;
    const VmaAllocationCreateInfo where = placement(residence);
    VmaAllocation allocation = nullptr;
    check(vmaAllocateMemory(device_->memory(), &requirements, &where, &allocation, nullptr), label);
    *heldBytes_ += needs.size;
    return {allocation, {device_->memory(), heldBytes_, needs.size}};
}

}  // namespace raygauge::gpu
