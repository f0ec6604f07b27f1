#include "gpu/descriptors.hpp"

#include <algorithm>

namespace raygauge::gpu {
namespace {

uint32_t descriptorCount(const Binding& binding) {
    return std::max(static_cast<uint32_t>(binding.images.size()), 1U);
}

bool isEmpty(const Binding& binding) {
    return binding.images.empty() && !binding.buffer && !binding.structure;
}

void write(const Device& device, vk::DescriptorSet set, const Binding& binding) {
    const vk::DescriptorBufferInfo buffer{.buffer = binding.buffer, .range = VK_WHOLE_SIZE};
    const vk::WriteDescriptorSetAccelerationStructureKHR structure{.accelerationStructureCount = 1,
                                                                   .pAccelerationStructures = &binding.structure};
    device->updateDescriptorSets(vk::WriteDescriptorSet{.pNext = binding.structure ? &structure : nullptr,
                                                        .dstSet = set,
                                                        .dstBinding = binding.index,
                                                        .descriptorCount = descriptorCount(binding),
                                                        .descriptorType = binding.type,
                                                        .pImageInfo = binding.images.data(),
                                                        .pBufferInfo = &buffer},
                                 {});
}

}  // namespace

Binding sampledImage(uint32_t index, const Image& image, vk::Sampler sampler) {
    return {index,
            vk::DescriptorType::eCombinedImageSampler,
            {{sampler, image.view(), vk::ImageLayout::eShaderReadOnlyOptimal}}};
}

Binding storageImage(uint32_t index, const Image& image) {
    return {index, vk::DescriptorType::eStorageImage, {{nullptr, image.view(), vk::ImageLayout::eGeneral}}};
}

Binding inputAttachment(uint32_t index, const Image& image) {
    return {index,
            vk::DescriptorType::eInputAttachment,
            {{nullptr, image.view(), vk::ImageLayout::eShaderReadOnlyOptimal}}};
}

void declare(std::vector<Binding>& bindings, uint32_t index, vk::DescriptorType type) {
    if (std::ranges::count(bindings, index, &Binding::index) == 0) bindings.push_back({index, type});
}

DescriptorSet::DescriptorSet(const Device& device, std::span<const Binding> bindings) {
    std::vector<vk::DescriptorSetLayoutBinding> slots;
    std::vector<vk::DescriptorBindingFlags> flags;
    std::vector<vk::DescriptorPoolSize> sizes;
    for (const Binding& binding : bindings) {
        const bool attachment = binding.type == vk::DescriptorType::eInputAttachment;
        slots.push_back({binding.index, binding.type, descriptorCount(binding),
                         attachment ? vk::ShaderStageFlagBits::eFragment : vk::ShaderStageFlagBits::eAll});
        flags.push_back(isEmpty(binding) ? vk::DescriptorBindingFlagBits::ePartiallyBound
                                         : vk::DescriptorBindingFlags{});
        sizes.push_back({binding.type, descriptorCount(binding)});
    }
    const auto count = static_cast<uint32_t>(bindings.size());
    const vk::PushConstantRange constants{vk::ShaderStageFlagBits::eAll, 0, pushConstantBytes};
    const vk::DescriptorSetLayoutBindingFlagsCreateInfo optional{.bindingCount = count, .pBindingFlags = flags.data()};
    layout_ = device->createDescriptorSetLayout({.pNext = &optional, .bindingCount = count, .pBindings = slots.data()});
    pipelineLayout_ = device->createPipelineLayout({.setLayoutCount = 1,
                                                    .pSetLayouts = &*layout_,
                                                    .pushConstantRangeCount = 1,
                                                    .pPushConstantRanges = &constants});
    if (bindings.empty()) return;
    pool_ = device->createDescriptorPool({.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
                                          .maxSets = 1,
                                          .poolSizeCount = count,
                                          .pPoolSizes = sizes.data()});
    set_ = std::move(
        device->allocateDescriptorSets({.descriptorPool = *pool_, .descriptorSetCount = 1, .pSetLayouts = &*layout_})
            .front());
    for (const Binding& binding : bindings) {
        if (!isEmpty(binding)) write(device, *set_, binding);
    }
}

}  // namespace raygauge::gpu
