#include "gpu/memory.hpp"

#include <fmt/core.h>
#include <vk_mem_alloc.h>

#include <vulkan/vulkan_format_traits.hpp>

#include "gpu/errors.hpp"

namespace raygauge::gpu {
namespace {

// The most that acceleration structures, their scratch space and shader binding tables may ask for.
constexpr vk::DeviceSize bufferAlignment = 256;

void check(VkResult result) {
    if (result != VK_SUCCESS) fail(static_cast<vk::Result>(result), "allocating memory");
}

VmaAllocationCreateInfo placement(Residence residence) {
    if (residence == Residence::Device) return {.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    const VmaAllocationCreateFlags access = residence == Residence::Upload
                                                ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                                                : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
    return {.flags = access | VMA_ALLOCATION_CREATE_MAPPED_BIT,
            .usage = VMA_MEMORY_USAGE_AUTO_PREFER_HOST,
            .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
}

}  // namespace

void FreeAllocation::operator()(VmaAllocation_T* allocation) const {
    vmaFreeMemory(allocator, allocation);
}

Buffer::Buffer(const Device& device, vk::DeviceSize size, vk::BufferUsageFlags usage, Residence residence)
    : size_(size) {
    using Usage = vk::BufferUsageFlagBits;
    const VkBufferCreateInfo create =
        vk::BufferCreateInfo{.size = std::max<vk::DeviceSize>(size, 16),
                             .usage = usage | Usage::eStorageBuffer | Usage::eShaderDeviceAddress |
                                      Usage::eTransferSrc | Usage::eTransferDst};
    const VmaAllocationCreateInfo where = placement(residence);
    VkBuffer buffer = VK_NULL_HANDLE;
    VmaAllocation allocation = nullptr;
    VmaAllocationInfo info{};
    check(vmaCreateBufferWithAlignment(device.allocator(), &create, &where, bufferAlignment, &buffer, &allocation,
                                       &info));
    allocation_ = Allocation(allocation, {device.allocator()});
    buffer_ = vk::raii::Buffer(device.handle(), buffer);
    address_ = device->getBufferAddress({.buffer = *buffer_});
    mapped_ = static_cast<std::byte*>(info.pMappedData);
}

Image::Image(const Device& device, const ImageDescription& description) : description_(description) {
    const uint32_t limit = device.adapter().limits.maxImageDimension2D;
    if (std::max(description.size.width, description.size.height) > limit) {
        throw DeviceError(fmt::format("an image of {}x{} is needed, and {} stops at {} pixels a side",
                                      description.size.width, description.size.height, device.adapter().info.name,
                                      limit));
    }
    const bool cube = description.type == vk::ImageViewType::eCube || description.type == vk::ImageViewType::eCubeArray;
    const VkImageCreateInfo create =
        vk::ImageCreateInfo{.flags = cube ? vk::ImageCreateFlagBits::eCubeCompatible : vk::ImageCreateFlags{},
                            .imageType = vk::ImageType::e2D,
                            .format = description.format,
                            .extent = {description.size.width, description.size.height, 1},
                            .mipLevels = description.levels,
                            .arrayLayers = description.layers,
                            .usage = description.usage};
    VmaAllocationCreateInfo where{.preferredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    if (description.usage & vk::ImageUsageFlagBits::eTransientAttachment) {
        where.flags = VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT;
        where.preferredFlags |= VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT;
    }
    VkImage image = VK_NULL_HANDLE;
    VmaAllocation allocation = nullptr;
    check(vmaCreateImage(device.allocator(), &create, &where, &image, &allocation, nullptr));
    allocation_ = Allocation(allocation, {device.allocator()});
    image_ = vk::raii::Image(device.handle(), image);
    view_ = device->createImageView({.image = *image_,
                                     .viewType = description.type,
                                     .format = description.format,
                                     .subresourceRange = wholeRange()});
}

uint64_t Image::bytesIn(vk::Extent2D area) const {
    return uint64_t{area.width} * area.height * description_.layers * vk::blockSize(description_.format);
}

vk::ImageSubresourceRange Image::wholeRange() const {
    const auto aspect =
        description_.format == depthFormat ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor;
    return {aspect, 0, description_.levels, 0, description_.layers};
}

}  // namespace raygauge::gpu
