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

void GeometryPipelines::bind(const gpu::Commands& commands, bool alpha) const {
    pipelineFor(alpha).bind(commands);
    pipelineFor(alpha).setCullMode(*commands, vk::CullModeFlagBits::eNone);
}

void GeometryPipelines::draw(const gpu::Commands& commands, const DrawList& list, Faces faces) const {
    draw(commands, list, faces, [&](size_t batch) {
        for (const auto& [triangles, instances] : list.batches()[batch].draws) {
            commands->drawIndexed(3 * triangles.count, instances.count, 3 * triangles.first, 0, instances.first);
        }
    });
}

void GeometryPipelines::draw(const gpu::Commands& commands, const DrawList& list, Faces faces,
                             const std::function<void(size_t batch)>& drawBatch) const {
    const gpu::Pipeline* bound = nullptr;
    for (size_t index = 0; index < list.batches().size(); ++index) {
        const DrawList::Batch& batch = list.batches()[index];
        if (batch.draws.empty()) continue;
        const gpu::Pipeline* pipeline = &pipelineFor(batch.alpha);
        if (std::exchange(bound, pipeline) != pipeline) pipeline->bind(commands);
        pipeline->setCullMode(*commands, cullMode(faces == Faces::Both ? CulledSide::None : batch.side));
        drawBatch(index);
    }
}

}  // namespace raygauge
