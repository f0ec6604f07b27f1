#pragma once

#include "gpu/pipelines.hpp"
#include "pack/scene_state.hpp"
#include "render/gpu_textures.hpp"

namespace raygauge {

/// The scene's buffers and textures, kept current with a SceneState.
class GpuScene {
public:
    GpuScene(gpu::Commands& setup, const SceneState& state, const Settings& settings);

    /// Uploads the state's last changes. Like setFrame, it leaves the barrier to the caller.
    void update(gpu::Commands& commands, const SceneState& state);
    void setFrame(gpu::Commands& commands, const shader::Frame& frame) const;

    /// A program over the scene's bindings and these, specialized by constants().
    [[nodiscard]] gpu::Program program(std::vector<gpu::Binding> bindings = {}) const;

    /// Passes add the addresses and constants of what they own.
    [[nodiscard]] shader::Addresses& addresses() { return addresses_; }
    [[nodiscard]] std::span<uint32_t> constants() { return constants_; }

    [[nodiscard]] bool has(uint32_t anyOfFeatures) const {
        return (constants_[shader::constantFeatures] & anyOfFeatures) != 0;
    }
    [[nodiscard]] const gpu::Buffer& indices() const { return indices_; }
    [[nodiscard]] const gpu::Buffer& positions() const { return positions_; }

private:
    const gpu::Device& device_;
    GpuTextures textures_;
    gpu::Buffer frame_;
    gpu::Buffer indices_;
    gpu::Buffer positions_;
    gpu::Buffer attributes_;
    gpu::Buffer extras_;
    gpu::Buffer materials_;
    gpu::Buffer textureSlots_;
    gpu::Buffer instances_;
    gpu::Buffer lights_;
    gpu::Buffer lightCells_;
    shader::Addresses addresses_{};
    std::vector<uint32_t> constants_;
};

}  // namespace raygauge
