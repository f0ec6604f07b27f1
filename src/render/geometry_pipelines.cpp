#include "render/geometry_pipelines.hpp"

namespace raygauge {
vk::CullModeFlags cullMode(CulledSide side) {
    if (side == CulledSide::None) return vk::CullModeFlagBits::eNone;
    return side == CulledSide::Back ? vk::CullModeFlagBits::eBack : vk::CullModeFlagBits::eFront;
}

GeometryPipelines::GeometryPipelines(const gpu::Program& program, const gpu::GraphicsState& opaque,
                                     const std::optional<gpu::GraphicsState>& alphaTested)
    : opaque_(program, opaque) {
    if (alphaTested) alphaTested_.emplace(program, *alphaTested);
}

void GeometryPipelines::draw(const gpu::Commands& commands, const DrawList& list, Faces faces) const {
    const gpu::Pipeline* bound = nullptr;
    for (const bool alpha : {false, true}) {
        const gpu::Pipeline* pipeline = alpha && alphaTested_ ? &*alphaTested_ : &opaque_;
        for (const CulledSide side : {CulledSide::Back, CulledSide::Front, CulledSide::None}) {
            if (list.draws(alpha, side).empty()) continue;
            if (std::exchange(bound, pipeline) != pipeline) pipeline->bind(commands);
            commands->setCullMode(cullMode(faces == Faces::Both ? CulledSide::None : side));
            for (const Draw& draw : list.draws(alpha, side)) {
                commands->drawIndexed(3 * draw.triangles.count, draw.instances.count, 3 * draw.triangles.first, 0,
                                      draw.instances.first);
            }
        }
    }
}

}  // namespace raygauge
