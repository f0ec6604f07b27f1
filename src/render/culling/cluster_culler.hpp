#pragma once

#include "gpu/list_buffer.hpp"
#include "render/frame_plan.hpp"

namespace raygauge {

inline constexpr std::string_view cullPass = "cull";

/// Fills in Settings::culling. Throws UnsupportedError for a kind that the device cannot do, or not for this scene.
[[nodiscard]] Culling chooseCulling(const gpu::Adapter& adapter, const PackedScene& scene,
                                    std::optional<Culling> wanted);

/// Splits draws into clusters on the GPU, picks their levels of detail, and keeps those that may show in a view.
class ClusterCuller {
public:
    enum class Phase : uint8_t {
        Only,   ///< Without occlusion.
        Early,  ///< What the last frame saw.
        Late,   ///< What the depth pyramid of that leaves in sight, besides.
    };

    ClusterCuller(const RenderContext& context, Setup setup);

    /// Starts a new list of batches. In each, the draws that are left keep their order.
    void clear();
    void addBatch();
    /// To the last batch. The triangles are whole chunks, in full detail.
    void add(const Draw& draw);

    /// How many views the batches can be culled for at once, in a bounded amount of memory.
    [[nodiscard]] size_t viewsAtOnce() const;
    /// Culls all the draws for each view.
    void cull(gpu::Commands& commands, std::span<const RasterView> views, Phase phase = Phase::Only,
              glm::uvec2 pyramid = {});
    /// Culls each draw for the cube face that it names. They then count as view 0's.
    void cullFaces(gpu::Commands& commands, std::span<const RasterView> faces);
    /// Makes the next early phase keep everything.
    void forget() { knowsVisible_ = false; }

    void draw(const vk::raii::CommandBuffer& buffer, size_t view, size_t batch) const;
    /// A word for each batch of each view.
    [[nodiscard]] const gpu::Buffer& drawCounts() const { return drawCounts_.buffer(); }

private:
    struct Kernels;

    [[nodiscard]] uint32_t blockCount() const;
    [[nodiscard]] shader::CullArguments uploadInputs(gpu::Commands& commands, std::span<const RasterView> views);
    void dispatch(gpu::Commands& commands, shader::CullArguments arguments, uint32_t rows);

    RenderContext context_;
    std::shared_ptr<const Kernels> kernels_;
    std::vector<shader::CullBatch> batches_;
    std::vector<shader::CullRun> runs_;
    bool knowsVisible_ = false;

    gpu::ListBuffer batchBuffer_{"cull batches"};
    gpu::ListBuffer runBuffer_{"cull runs"};
    gpu::ListBuffer views_{"cull views"};
    gpu::ListBuffer meshBounds_{"mesh bounds"};
    gpu::ListBuffer wasVisible_{"visible clusters"};
    gpu::ListBuffer survivors_{"surviving clusters"};
    gpu::ListBuffer blockCounts_{"surviving cluster counts"};
    gpu::ListBuffer draws_{"culled draws", vk::BufferUsageFlagBits::eIndirectBuffer};
    gpu::ListBuffer drawCounts_{"culled draw counts", vk::BufferUsageFlagBits::eIndirectBuffer};
};

}  // namespace raygauge
