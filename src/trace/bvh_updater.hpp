#pragma once

#include "gpu/list_buffer.hpp"
#include "shaders/bvh_layout.h"
#include "trace/decay_watch.hpp"
#include "trace/median_sort.hpp"

namespace raygauge {

/// Keeps a SceneBvh's buffers current, on the GPU. The tree over the moving instances is rebuilt every time. That of a
/// deforming mesh is refitted, and rebuilt when it has decayed.
class BvhUpdater {
public:
    struct Buffers {
        const gpu::Buffer& children;
        const gpu::Buffer& triangles;
        GeometryBuffers geometry;
    };

    /// The BVH and the buffers must outlive it.
    BvhUpdater(gpu::Commands& setup, const SceneState& state, const SceneBvh& bvh, Buffers buffers,
               const BvhShaders& shaders);

    void update(gpu::Commands& commands, const SceneState& state);

private:
    void rebuild(gpu::Commands& commands, uint32_t mesh);
    void refit(gpu::Commands& commands, const SceneState& state, std::span<const uint32_t> meshes);
    void refitTrees(gpu::Commands& commands, std::span<const std::span<const Range>> trees);
    void sortInstances(gpu::Commands& commands, const SceneState& state);

    const SceneBvh& bvh_;
    Buffers buffers_;
    std::vector<std::vector<Range>> meshLevels_;  // a rebuild changes them
    gpu::Kernel refit_;
    MedianSort sort_;
    gpu::Buffer areas_;
    gpu::Buffer instanceScratch_;
    gpu::ListBuffer runs_{"refit runs"};
    std::vector<shader::BvhChild> instanceLeaves_;
    DecayWatch decay_;
};

}  // namespace raygauge
