#include "render/gpu_textures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pack/half_texels.hpp"
#include "pack/texture_data.hpp"

namespace raygauge {
namespace {

constexpr vk::DeviceSize maxStagedBytes = vk::DeviceSize{128} << 20;
constexpr vk::ImageUsageFlags textureUsage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst;

vk::Filter toVulkan(Filter filter) {
    return filter == Filter::Linear ? vk::Filter::eLinear : vk::Filter::eNearest;
}

vk::SamplerAddressMode toVulkan(Wrap wrap) {
    if (wrap == Wrap::Repeat) return vk::SamplerAddressMode::eRepeat;
    return wrap == Wrap::Mirror ? vk::SamplerAddressMode::eMirroredRepeat : vk::SamplerAddressMode::eClampToEdge;
}

vk::Format toVulkan(TexelFormat format, bool srgb) {
    using enum vk::Format;
    switch (format) {
        case TexelFormat::Astc: return srgb ? eAstc4x4SrgbBlock : eAstc4x4UnormBlock;
        case TexelFormat::Bc7: return srgb ? eBc7SrgbBlock : eBc7UnormBlock;
        case TexelFormat::Etc2Rgb: return srgb ? eEtc2R8G8B8SrgbBlock : eEtc2R8G8B8UnormBlock;
        case TexelFormat::Etc2Rgba: return srgb ? eEtc2R8G8B8A8SrgbBlock : eEtc2R8G8B8A8UnormBlock;
        case TexelFormat::Rgba8: break;
    }
    return srgb ? eR8G8B8A8Srgb : eR8G8B8A8Unorm;
}

vk::ComponentMapping toVulkan(Channels channels) {
    using enum vk::ComponentSwizzle;
    if (channels == Channels::Rgba) return {};
    return {eR, channels == Channels::RedAndAlpha ? eA : eG, eZero, eOne};
}

gpu::Image uploadTexture(gpu::Commands& setup, std::string_view label, const TextureData& data) {
    gpu::Image image(setup.allocator(), label,
                     {.format = toVulkan(data.format, data.srgb),
                      .size = {data.size.x, data.size.y},
                      .usage = textureUsage,
                      .levels = static_cast<uint32_t>(data.levels.size()),
                      .swizzle = toVulkan(data.channels)});
    setup.transition(image, gpu::Use::Discard, gpu::Use::TransferWrite);
    for (uint32_t level = 0; level < data.levels.size(); ++level)
        setup.uploadTexels(image, level, 0, data.levels[level]);
    setup.transition(image, gpu::Use::TransferWrite, gpu::Use::Sampled);
    if (setup.stagedBytes() > maxStagedBytes) setup.flush();
    return image;
}

}  // namespace

GpuTextures::GpuTextures(gpu::Commands& setup, const PackedScene& packed) {
    addMaterialTextures(setup, packed);
    addSkyMap(setup, "sky background", shader::bindingSkyBackground, packed.sky.background);
    addSkyMap(setup, "sky specular", shader::bindingSkySpecular, packed.sky.specular);
    addSkyMap(setup, "sky irradiance", shader::bindingSkyIrradiance, {&packed.sky.irradiance, 1});
}

vk::Sampler GpuTextures::samplerFor(const gpu::Device& device, const Sampler& sampler) {
    for (const auto& [key, existing] : samplers_) {
        if (key == sampler) return *existing;
    }
    const bool anisotropic = isAnisotropic(sampler) && device.capabilities().anisotropy;
    const vk::SamplerCreateInfo create{
        .magFilter = toVulkan(sampler.magnify),
        .minFilter = toVulkan(sampler.minify),
        .mipmapMode = sampler.mip == Filter::Linear ? vk::SamplerMipmapMode::eLinear : vk::SamplerMipmapMode::eNearest,
        .addressModeU = toVulkan(sampler.wrapU),
        .addressModeV = toVulkan(sampler.wrapV),
        .anisotropyEnable = anisotropic ? VK_TRUE : VK_FALSE,
        .maxAnisotropy = maxAnisotropy,
        .maxLod =
            sampler.mip ? VK_LOD_CLAMP_NONE : 0.25F};  // above 0, so that it can still tell minifying from magnifying
    return *samplers_.emplace_back(sampler, device->createSampler(create)).second;
}

void GpuTextures::addMaterialTextures(gpu::Commands& setup, const PackedScene& packed) {
    // A format that reports this may be used without enabling the device feature for its whole family.
    const auto supports = [&](TexelFormat format, bool srgb) {
        return setup.device().supports(toVulkan(format, srgb), vk::FormatFeatureFlagBits::eSampledImageFilterLinear);
    };
    for (const TextureData& data : textureData(packed, supports)) {
        images_.push_back(uploadTexture(setup, fmt::format("texture {}", data.image), data));
    }
    std::vector<PackedTexture> textures = packed.materials.textures;
    if (textures.empty()) {  // a binding cannot be empty
        constexpr std::array<std::byte, 4> black{};
        images_.push_back(uploadTexture(setup, "placeholder texture", {.levels = {black}}));
        textures.emplace_back();
    }
    gpu::Binding& binding = bindings_.emplace_back(gpu::Binding{.index = shader::bindingTextures});
    for (const PackedTexture& texture : textures) {
        binding.images.push_back({samplerFor(setup.device(), texture.sampler), images_[texture.chain].view(),
                                  vk::ImageLayout::eShaderReadOnlyOptimal});
    }
}

void GpuTextures::addSkyMap(gpu::Commands& setup, std::string_view label, uint32_t binding,
                            std::span<const CubeSky> levels) {
    const uint32_t side = levels[0].faces[0].width;
    const gpu::Image& image = images_.emplace_back(setup.allocator(), label,
                                                   gpu::ImageDescription{.format = vk::Format::eR16G16B16A16Sfloat,
                                                                         .size = {side, side},
                                                                         .usage = textureUsage,
                                                                         .levels = static_cast<uint32_t>(levels.size()),
                                                                         .layers = 6,
                                                                         .type = vk::ImageViewType::eCube});
    setup.transition(image, gpu::Use::Discard, gpu::Use::TransferWrite);
    for (uint32_t level = 0; level < levels.size(); ++level) {
        for (uint32_t face = 0; face < 6; ++face) {
            const std::vector<glm::uvec2> texels = halfTexels(levels[level].faces[face]);
            setup.uploadTexels(image, level, face, std::as_bytes(std::span(texels)));
        }
    }
    setup.transition(image, gpu::Use::TransferWrite, gpu::Use::Sampled);
    bindings_.push_back(
        gpu::sampledImage(binding, image, samplerFor(setup.device(), {.wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp})));
}

}  // namespace raygauge
