#pragma once

#include <array>
#include <span>
#include <vector>

#include "pack/forward_layers.hpp"

namespace raygauge {

/// Starts with the arguments of an indexed indirect draw, which both APIs lay out alike.
struct ForwardDraw {
    static constexpr uint32_t none = ~0U;

    uint32_t indexCount = 0;
    uint32_t instanceCount = 0;
    uint32_t firstIndex = 0;
    int32_t vertexOffset = 0;
    uint32_t firstInstance = 0;  // with the face and the probe: see shader::drawFaceShift

    uint32_t texturedMaterial = none;  // for an API that must bind textures between draws
    uint32_t probe = none;             // likewise
    float distance = 0.0F;
};

/// Draws that share their pipeline state.
struct Batch {
    Layer layer = Layer::OccluderDepth;
    CulledSide side = CulledSide::None;
    std::vector<ForwardDraw> draws;
};

/// The draws of one forward pass: culled, sorted and merged. For either API.
class ForwardList {
public:
    static constexpr size_t batchCount = 13;  // three for each layer, but Blended, whose order allows only one

    /// The state and the plan must outlive the list. Without a plan, no draw shows a probe.
    /// With `lodError`, the list itself picks the levels of detail.
    ForwardList(const SceneState& state, const ProbePlan* plan, uint32_t shaderFeatures, float lodError = 0.0F);

    /// `frustum` narrows the camera's own.
    void collectCamera(const shader::Frame& frame, Surfaces surfaces = Surfaces::All,
                       const std::optional<Frustum>& frustum = {});
    /// One face of the probe, or else all its stale ones.
    void collectProbe(uint32_t probe, std::optional<uint32_t> onlyFace = {});

    [[nodiscard]] std::span<const Batch, batchCount> batches() const { return batches_; }
    /// What the list was collected for: the camera, or each face of the probe.
    [[nodiscard]] std::span<const RasterView> views() const { return views_; }
    [[nodiscard]] uint64_t triangleCount() const;

private:
    struct Viewpoint;

    void clear();
    void sort();
    void addVisible(const Viewpoint& viewpoint);
    void add(const Viewpoint& viewpoint, const Chunk& chunk, Range instances, uint32_t probe);
    void addOpaque(const Viewpoint& viewpoint, const Chunk& chunk, const Draw& level, uint32_t probe);
    [[nodiscard]] ForwardDraw drawOf(const Viewpoint& viewpoint, const Chunk& chunk, const Draw& level,
                                     uint32_t probe) const;
    void append(Layer layer, CulledSide side, const ForwardDraw& draw);
    [[nodiscard]] bool occludes(const Viewpoint& viewpoint, const Chunk& chunk, uint32_t instance) const;

    const SceneState& state_;
    const ProbePlan* plan_;
    uint32_t features_;
    float lodError_;
    std::vector<RasterView> views_;
    std::array<Batch, batchCount> batches_;
};

}  // namespace raygauge
