#pragma once

#include "gpu/pipelines.hpp"
#include "gpu/shared_resources.hpp"
#include "pack/scene_state.hpp"

namespace raygauge {

inline constexpr std::string_view refitPass = "refit";

/// The scene's triangles on the GPU. They must outlive a tracer.
struct GeometryBuffers {
    const gpu::Buffer& positions;
    const gpu::Buffer& indices;
};

/// Those of shaders/bvh.
struct BvhShaders {
    gpu::Shader refit;
    gpu::Shader split;
    gpu::Shader sortBlocks;
};

/// What a backend's shaders trace rays through.
class Tracer {
public:
    Tracer() = default;
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    virtual ~Tracer() = default;

    /// Tells shaders where it is.
    virtual void expose(shader::Addresses& addresses, std::vector<gpu::Binding>& bindings,
                        std::span<uint32_t> constants) const = 0;

    /// Follows the state's last changes, whose vertices are already on the GPU.
    virtual void refit(gpu::Commands& commands, const SceneState& state) = 0;
};

// Trees are built once for a scene, and shared. A tracer has its own copy only of what it must refit, since two
// renderers may be in different poses.

/// Our own BVH, in plain buffers.
[[nodiscard]] std::unique_ptr<Tracer> createBvhTracer(gpu::Commands& setup, gpu::SharedResources& shared,
                                                      const SceneState& state, GeometryBuffers geometry,
                                                      const BvhShaders& shaders);

/// The driver's acceleration structures.
[[nodiscard]] std::unique_ptr<Tracer> createHardwareTracer(gpu::Commands& setup, gpu::SharedResources& shared,
                                                           const SceneState& state, GeometryBuffers geometry);

}  // namespace raygauge
