#pragma once

#include "gpu/allocator.hpp"

namespace raygauge::gpu {

/// Every buffer has an address, and can be copied to and from.
class Buffer {
public:
    Buffer() = default;
    Buffer(const Allocator& allocator, std::string_view label, vk::DeviceSize size, vk::BufferUsageFlags usage = {},
           Residence residence = Residence::Device);

    [[nodiscard]] vk::Buffer handle() const { return *buffer_; }
    [[nodiscard]] vk::DeviceSize size() const { return size_; }
    [[nodiscard]] vk::DeviceAddress address() const { return address_; }
    /// The address as shader::Addresses holds it.
    [[nodiscard]] glm::uvec2 addressWords(vk::DeviceSize offset = 0) const {
        return {address_ + offset, (address_ + offset) >> 32};
    }
    /// Coherent. Not for Residence::Device.
    [[nodiscard]] std::span<std::byte> mapped() const { return {mapped_, size_}; }

private:
    Allocator::Allocation allocation_;
    vk::raii::Buffer buffer_ = nullptr;
    vk::DeviceSize size_ = 0;
    vk::DeviceAddress address_ = 0;
    std::byte* mapped_ = nullptr;
};

struct ImageDescription {
    vk::Format format = vk::Format::eUndefined;
    vk::Extent2D size{1, 1};
    vk::ImageUsageFlags usage;  // a transient attachment gets lazily allocated memory where there is any
    uint32_t levels = 1;
    uint32_t layers = 1;
    vk::ImageViewType type = vk::ImageViewType::e2D;
    vk::ComponentMapping swizzle;
};

class Image {
public:
    Image() = default;
    Image(const Allocator& allocator, std::string_view label, const ImageDescription& description);

    [[nodiscard]] vk::Image handle() const { return *image_; }
    [[nodiscard]] vk::ImageView view() const { return *view_; }
    [[nodiscard]] const ImageDescription& description() const { return description_; }
    [[nodiscard]] vk::ImageSubresourceRange wholeRange() const;
    [[nodiscard]] uint64_t bytesIn(vk::Extent2D area) const;

private:
    ImageDescription description_;
    Allocator::Allocation allocation_;
    vk::raii::Image image_ = nullptr;
    vk::raii::ImageView view_ = nullptr;
};

inline constexpr vk::Format depthFormat = vk::Format::eD32Sfloat;

[[nodiscard]] constexpr vk::DeviceSize alignUp(vk::DeviceSize size, vk::DeviceSize alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

}  // namespace raygauge::gpu
