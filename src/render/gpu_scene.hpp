#pragma once

#include "gpu/pipelines.hpp"
#include "gpu/shared_resources.hpp"
#include "pack/frame_data.hpp"
#include "render/gpu_textures.hpp"
#include "render/recipe.hpp"

namespace raygauge {

/// The scene's buffers and textures, kept current with a SceneState. What no pose can change is shared with the scene's
/// other renderers.
class GpuScene {
public:
    GpuScene(gpu::Commands& setup, gpu::SharedResources& shared, const SceneState& state, const Recipe& recipe);

    /// Uploads the state's last changes. Like setFrame, it leaves the barrier to the caller.
    void update(gpu::Commands& commands, const SceneState& state);
    void setFrame(gpu::Commands& commands, const shader::Frame& frame) const;

    /// A pass's program over the scene's bindings and these, specialized by constants() unless it has its own.
    [[nodiscard]] gpu::Program program(std::string_view pass, std::vector<gpu::Binding> bindings = {},
                                       const std::optional<ShaderConstants>& constants = {}) const;

    /// Passes add the addresses and constants of what they own.
    [[nodiscard]] shader::Addresses& addresses() { return addresses_; }
    [[nodiscard]] ShaderConstants& constants() { return constants_; }

    [[nodiscard]] bool has(uint32_t anyOfFeatures) const {
        return (constants_[shader::constantFeatures] & anyOfFeatures) != 0;
    }
    [[nodiscard]] const gpu::Buffer& indices() const { return fixed_->indices; }
    [[nodiscard]] const gpu::Buffer& positions() const { return vertices_->positions; }
    [[nodiscard]] const gpu::Buffer& instances() const { return instances_; }
    /// Only where the GPU culls.
    [[nodiscard]] const gpu::Buffer& clusters() const { return clusters_->buffer; }
    /// Likewise. One word, to which each culling adds the triangles that it keeps, for tests and captures to read.
    [[nodiscard]] const gpu::Buffer& keptTriangles() const { return keptTriangles_; }

private:
    struct FixedBuffers {
        FixedBuffers(gpu::Commands& setup, const PackedScene& packed, std::span<const uint32_t> allIndices);

        gpu::Buffer indices;
        gpu::Buffer extras;
        gpu::Buffer materials;
        gpu::Buffer textureSlots;
    };

    struct VertexBuffers {
        VertexBuffers(gpu::Commands& setup, const Vertices& vertices);

        gpu::Buffer positions;
        gpu::Buffer attributes;
    };

    struct Clusters {
        Clusters(gpu::Commands& setup, const SceneState& state);

        gpu::Buffer buffer;
    };

    const gpu::Device& device_;
    std::shared_ptr<const GpuTextures> textures_;
    std::shared_ptr<const FixedBuffers> fixed_;
    std::shared_ptr<const VertexBuffers> vertices_;  // its own, if any mesh deforms
    std::shared_ptr<const Clusters> clusters_;       // likewise
    gpu::Buffer keptTriangles_;
    gpu::Buffer frame_;
    gpu::Buffer instances_;
    gpu::Buffer lights_;
    gpu::Buffer lightCells_;
    gpu::Buffer blueNoise_;
    shader::Addresses addresses_{};
    ShaderConstants constants_;
};

}  // namespace raygauge
