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
        Over,   ///< What a depth pyramid of other things leaves in sight.
    };

    /// One culling of the views.
    struct Step {
        Phase phase = Phase::Only;
        glm::uvec2 pyramid{0};
        std::optional<Range> batches;  // the only ones that keep anything
        bool joinsBatches = false;     // all that is kept then counts as batch 0's
    };

    ClusterCuller(const RenderContext& context, Setup setup);

    /// Starts a new list of batches. In each, the draws that are left keep their order.
    void clear();
    void addBatch();
    /// To the last batch. The triangles are whole chunks, in full detail.
    void add(const Draw& draw);

    /// How many views the batches can be culled for at once, in a bounded amount of memory.
    [[nodiscard]] size_t viewsAtOnce() const;

    // One of these three comes before each frame's steps.

    /// Its pyramid is a DepthPyramid.
    void setCamera(gpu::Commands& commands, const RasterView& view);
    /// All the draws are culled for each view, against TilePyramids. What a view saw is kept under the number of its
    /// map, which is below `mapCount`.
    void setMaps(gpu::Commands& commands, std::span<const RasterView> views, std::span<const uint32_t> maps,
                 size_t mapCount);
    /// Each draw is culled for the cube face that it names, against TilePyramids. They then count as view 0's.
    void setFaces(gpu::Commands& commands, std::span<const RasterView> faces);

    /// Earlier draws must have been recorded, as this takes their place.
    void cull(gpu::Commands& commands, const Step& step);
    /// Makes the next early phase keep everything.
    void forget() { knowsVisible_ = false; }

    [[nodiscard]] bool isEmpty(size_t batch) const { return batches_[batch].itemCount == 0; }
    void draw(const vk::raii::CommandBuffer& buffer, size_t view, size_t batch) const;
    /// A word for each batch of each view.
    [[nodiscard]] const gpu::Buffer& drawCounts() const { return drawCounts_.buffer(); }

private:
    struct Kernels;

    [[nodiscard]] uint32_t blockCount() const;
    [[nodiscard]] uint32_t firstBlockOf(size_t batch) const;
    [[nodiscard]] shader::CullBatch joinedBatch() const;
    [[nodiscard]] std::vector<shader::CullView> cullViewsOf(std::span<const RasterView> views) const;
    void uploadInputs(gpu::Commands& commands, std::span<const shader::CullView> views);
    void reserveHistory(gpu::Commands& commands, shader::CullArguments& arguments);
    void writeDraws(gpu::Commands& commands, const shader::CullArguments& culled);

    RenderContext context_;
    std::shared_ptr<const Kernels> kernels_;
    std::vector<shader::CullBatch> batches_;
    std::vector<shader::CullRun> runs_;
    shader::CullArguments inputs_{};
    uint32_t rows_ = 1;
    size_t historyRows_ = 1;
    bool knowsVisible_ = false;
    bool joined_ = false;

    gpu::ListBuffer batchBuffer_{"cull batches"};
    gpu::ListBuffer runBuffer_{"cull runs"};
    gpu::ListBuffer views_{"cull views"};
    gpu::ListBuffer meshBounds_{"mesh bounds"};
    gpu::ListBuffer wasVisible_{"visible clusters"};
    gpu::ListBuffer drawnEarly_{"early clusters"};
    gpu::ListBuffer survivors_{"surviving clusters"};
    gpu::ListBuffer blockCounts_{"surviving cluster counts"};
    gpu::ListBuffer draws_{"culled draws", vk::BufferUsageFlagBits::eIndirectBuffer};
    gpu::ListBuffer drawCounts_{"culled draw counts", vk::BufferUsageFlagBits::eIndirectBuffer};
};

}  // namespace raygauge
