#pragma once

#include <map>
#include <optional>

#include "gpu/commands.hpp"
#include "pack/scene_bvh.hpp"
#include "raygauge/renderer.hpp"

namespace raygauge {

/// Tells which mesh's tree has been degraded by its refits. The measure is the area of all its boxes, which is what a
/// ray pays for, over that of its triangles' own boxes, so that a mesh that only turns or grows keeps its figure. The
/// figures come back from the GPU two refits late, which spares a wait.
class DecayWatch {
public:
    DecayWatch(const gpu::Allocator& allocator, const SceneBvh& bvh);

    /// The one of these meshes that has changed most since its tree was built, if by enough. The caller must rebuild
    /// it.
    [[nodiscard]] std::optional<uint32_t> takeWorst(std::span<const uint32_t> meshes);

    /// Reads back the sums that a refit of these meshes has left at their roots.
    void record(const gpu::Commands& commands, const gpu::Buffer& areas, std::span<const uint32_t> meshes);

private:
    struct Readback {
        gpu::Buffer sums;
        std::vector<uint32_t> meshes;
    };

    struct Cost {
        float whenBuilt = 0.0F;
        float latest = 0.0F;
    };

    [[nodiscard]] Readback& oldest() { return readbacks_[refits_ % readbacks_.size()]; }
    void read(const Readback& readback);

    const SceneBvh& bvh_;
    std::array<Readback, Renderer::framesInFlight> readbacks_;
    uint64_t refits_ = 0;
    std::map<uint32_t, Cost> costs_;
};

}  // namespace raygauge
