#include "render/geometry_pipelines.hpp"

namespace raygauge {
namespace {

gpu::GraphicsState withCulling(gpu::GraphicsState state) {
    state.culls = true;
    return state;
}

}  // namespace

vk::CullModeFlagBits cullMode(CulledSide side) {
    if (side == CulledSide::None) return vk::CullModeFlagBits::eNone;
    return side == CulledSide::Back ? vk::CullModeFlagBits::eBack : vk::CullModeFlagBits::eFront;
}

GeometryPipelines::GeometryPipelines(const gpu::Program& program, const gpu::GraphicsState& opaque,
                                     const std::optional<gpu::GraphicsState>& alphaTested)
    : opaque_(program, withCulling(opaque)) {
    if (alphaTested) alphaTested_.emplace(program, withCulling(*alphaTested));
}

void GeometryPipelines::draw(const gpu::Commands& commands, const DrawList& list, Faces faces,
                             const std::function<void(size_t batch)>& drawBatch) const {
    const gpu::Pipeline* bound = nullptr;
    for (size_t index = 0; index < list.batches().size(); ++index) {
        const DrawList::Batch& batch = list.batches()[index];
        if (batch.draws.empty()) continue;
        const gpu::Pipeline* pipeline = batch.alpha && alphaTested_ ? &*alphaTested_ : &opaque_;
        if (std::exchange(bound, pipeline) != pipeline) pipeline->bind(commands);
        pipeline->setCullMode(*commands, cullMode(faces == Faces::Both ? CulledSide::None : batch.side));
        drawBatch(index);
    }
}

}  // namespace raygauge
