#pragma once

#include "gpu/pipelines.hpp"
#include "pack/culling.hpp"

namespace raygauge {

[[nodiscard]] vk::CullModeFlagBits cullMode(CulledSide side);

/// The pipelines that draw a DrawList.
class GeometryPipelines {
public:
    /// Without `alphaTested`, everything is drawn as opaque.
    GeometryPipelines(const gpu::Program& program, const gpu::GraphicsState& opaque,
                      const std::optional<gpu::GraphicsState>& alphaTested);

    enum class Faces : uint8_t { Visible, Both };

    void draw(const gpu::Commands& commands, const DrawList& list, Faces faces) const;
    /// Sets the state of each batch that is not empty, and leaves its draws to the caller.
    void draw(const gpu::Commands& commands, const DrawList& list, Faces faces,
              const std::function<void(size_t batch)>& drawBatch) const;

    /// For draws of both faces.
    void bind(const gpu::Commands& commands, bool alpha) const;

    template <typename Constants>
    void push(const gpu::Commands& commands, const Constants& constants) const {
        opaque_.push(commands, constants);
    }

private:
    [[nodiscard]] const gpu::Pipeline& pipelineFor(bool alpha) const {
        return alpha && alphaTested_ ? *alphaTested_ : opaque_;
    }

    gpu::Pipeline opaque_;
    std::optional<gpu::Pipeline> alphaTested_;
};

}  // namespace raygauge
