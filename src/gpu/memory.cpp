#include "gpu/memory.hpp"

#include <fmt/core.h>
#include <vk_mem_alloc.h>

#include <vulkan/vulkan_format_traits.hpp>

#include "gpu/errors.hpp"

namespace raygauge::gpu {
namespace {

// The most that acceleration structures, their scratch space and shader binding tables may ask for.
constexpr vk::DeviceSize bufferAlignment = 256;

}  // namespace

Buffer::Buffer(const Allocator& allocator, std::string_view label, vk::DeviceSize size, vk::BufferUsageFlags usage,
               Residence residence)
    : size_(size) {
    using Usage = vk::BufferUsageFlagBits;
    const Device& device = allocator.device();
    usage |= Usage::eStorageBuffer | Usage::eShaderDeviceAddress | Usage::eTransferSrc | Usage::eTransferDst;
    buffer_ = device->createBuffer({.size = std::max<vk::DeviceSize>(size, 16), .usage = usage});
    device.label(*buffer_, label);
    vk::MemoryRequirements needs = buffer_.getMemoryRequirements();
    needs.alignment = std::max(needs.alignment, bufferAlignment);
    allocation_ = allocator.allocate(label, needs, residence);
    check(vmaBindBufferMemory(device.memory(), allocation_.get(), *buffer_), label);
    VmaAllocationInfo info{};
    vmaGetAllocationInfo(device.memory(), allocation_.get(), &info);
    address_ = device->getBufferAddress({.buffer = *buffer_});
    mapped_ = static_cast<std::byte*>(info.pMappedData);
}

Image::Image(const Allocator& allocator, std::string_view label, const ImageDescription& description)
    : description_(description) {
    const Device& device = allocator.device();
    const uint32_t limit = device.adapter().limits.maxImageDimension2D;
    if (std::max(description.size.width, description.size.height) > limit) {
        throw DeviceError(fmt::format("an image of {}x{} is needed, and {} stops at {} pixels a side",
                                      description.size.width, description.size.height, device.adapter().info.name,
                                      limit));
    }
    const bool cube = description.type == vk::ImageViewType::eCube || description.type == vk::ImageViewType::eCubeArray;
    image_ = device->createImage({.flags = cube ? vk::ImageCreateFlagBits::eCubeCompatible : vk::ImageCreateFlags{},
                                  .imageType = vk::ImageType::e2D,
                                  .format = description.format,
                                  .extent = {description.size.width, description.size.height, 1},
                                  .mipLevels = description.levels,
                                  .arrayLayers = description.layers,
                                  .usage = description.usage});
    device.label(*image_, label);
    const bool transient = bool(description.usage & vk::ImageUsageFlagBits::eTransientAttachment);
    allocation_ =
        allocator.allocate(label, image_.getMemoryRequirements(), transient ? Residence::Tile : Residence::Device);
    check(vmaBindImageMemory(device.memory(), allocation_.get(), *image_), label);
    view_ = device->createImageView({.image = *image_,
                                     .viewType = description.type,
                                     .format = description.format,
                                     .components = description.swizzle,
                                     .subresourceRange = wholeRange()});
    device.label(*view_, label);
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
