#pragma once

#include "pack/pass_times.hpp"
#include "render/film.hpp"

namespace raygauge {

/// What a technique draws with. All of it outlives the technique.
struct RenderContext {
    const gpu::Device& device;
    const Settings& settings;
    const SceneState& state;
    GpuScene& scene;
    const Film& film;
};

/// A technique, as the passes that it records. The scene and the frame's constants are on the GPU by then.
class Passes {
public:
    Passes() = default;
    Passes(const Passes&) = delete;
    Passes& operator=(const Passes&) = delete;
    virtual ~Passes() = default;

    /// Once a frame: refits and maps.
    virtual void prepare(gpu::Commands& commands, const shader::Frame& frame, bool redrawMaps) = 0;
    /// Once a sample: fills the film.
    virtual void draw(gpu::Commands& commands, const shader::Frame& frame) = 0;
    /// Makes the next frame independent of those before it.
    virtual void forgetEarlierFrames() = 0;
    virtual void describe(RendererInfo& info) const = 0;
};

[[nodiscard]] std::unique_ptr<Passes> createTracedPasses(const RenderContext& context, Technique technique,
                                                         gpu::Commands& setup);
[[nodiscard]] std::unique_ptr<Passes> createCubeMapPasses(const RenderContext& context, gpu::Commands& setup);

}  // namespace raygauge
