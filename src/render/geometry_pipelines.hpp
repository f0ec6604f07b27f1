#pragma once

#include "gpu/pipelines.hpp"
#include "pack/culling.hpp"

namespace raygauge {

[[nodiscard]] vk::CullModeFlags cullMode(CulledSide side);

/// Draws the scene's triangles: the opaque ones first, so that they can spare the others their alpha test.
class GeometryPipelines {
public:
    /// Without `alphaTested`, everything is drawn as opaque.
    GeometryPipelines(const gpu::Program& program, const gpu::GraphicsState& opaque,
                      const std::optional<gpu::GraphicsState>& alphaTested);

    enum class Faces : uint8_t { Visible, Both };

    void draw(const gpu::Commands& commands, const DrawList& list, Faces faces) const;

    template <typename Constants>
    void push(const gpu::Commands& commands, const Constants& constants) const {
        opaque_.push(commands, constants);
    }

private:
    gpu::Pipeline opaque_;
    std::optional<gpu::Pipeline> alphaTested_;
};

}  // namespace raygauge
