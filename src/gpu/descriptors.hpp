#pragma once

#include "gpu/commands.hpp"

namespace raygauge::gpu {

/// What one binding holds: images, or a uniform buffer, or an acceleration structure. It may hold nothing, if the
/// shaders that declare it are specialized not to read it.
struct Binding {
    uint32_t index = 0;
    vk::DescriptorType type = vk::DescriptorType::eCombinedImageSampler;
    std::vector<vk::DescriptorImageInfo> images;
    vk::Buffer buffer;
    vk::AccelerationStructureKHR structure;
};

[[nodiscard]] Binding sampledImage(uint32_t index, const Image& image, vk::Sampler sampler);
[[nodiscard]] Binding storageImage(uint32_t index, const Image& image);
[[nodiscard]] Binding inputAttachment(uint32_t index, const Image& image);

/// Adds a binding that holds nothing, unless there is one at this index.
void declare(std::vector<Binding>& bindings, uint32_t index, vk::DescriptorType type);

/// A set that is written once, with the pipeline layout of those that use it. Without bindings it has no handle.
class DescriptorSet {
public:
    static constexpr uint32_t pushConstantBytes = 128;

    DescriptorSet(const Device& device, std::span<const Binding> bindings);

    [[nodiscard]] vk::PipelineLayout pipelineLayout() const { return *pipelineLayout_; }
    [[nodiscard]] vk::DescriptorSet handle() const { return *set_; }

private:
    vk::raii::DescriptorSetLayout layout_ = nullptr;
    vk::raii::PipelineLayout pipelineLayout_ = nullptr;
    vk::raii::DescriptorPool pool_ = nullptr;
    vk::raii::DescriptorSet set_ = nullptr;
};

}  // namespace raygauge::gpu
