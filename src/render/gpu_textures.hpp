#pragma once

#include "gpu/descriptors.hpp"
#include "pack/packed_scene.hpp"

namespace raygauge {

/// The materials' textures and the sky's maps.
class GpuTextures {
public:
    GpuTextures(gpu::Commands& setup, const PackedScene& packed);

    [[nodiscard]] const std::vector<gpu::Binding>& bindings() const { return bindings_; }

private:
    vk::Sampler samplerFor(const gpu::Device& device, const Sampler& sampler);
    void addMaterialTextures(gpu::Commands& setup, const PackedScene& packed);
    void addSkyMap(gpu::Commands& setup, std::string_view label, uint32_t binding, std::span<const CubeSky> levels);

    std::vector<gpu::Image> images_;
    std::vector<std::pair<Sampler, vk::raii::Sampler>> samplers_;
    std::vector<gpu::Binding> bindings_;
};

}  // namespace raygauge
