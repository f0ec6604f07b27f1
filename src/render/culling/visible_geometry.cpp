#include "render/culling/visible_geometry.hpp"

namespace raygauge {

VisibleGeometry::VisibleGeometry(const RenderContext& context, Setup setup, Surfaces surfaces)
    : state_(context.state), surfaces_(surfaces) {
    if (context.recipe.settings.culling != Culling::Cpu) culler_.emplace(context, setup);
}

// The list holds whatever moves, so a frame costs the CPU nothing for each instance.
void VisibleGeometry::listEverything() {
    if (std::exchange(listedMirrorings_, state_.mirrorings()) == state_.mirrorings()) return;
    list_.collect(state_, {}, surfaces_);
    culler_->clear();
    for (const DrawList::Batch& batch : list_.batches()) {
        culler_->addBatch();
        for (const Draw& draw : batch.draws) culler_->add(draw);
    }
}

void VisibleGeometry::cull(gpu::Commands& commands, const RasterView& view, const ClusterCuller::Step& step) {
    if (!culler_) {
        list_.collect(state_, view, surfaces_);
        return;
    }
    listEverything();
    if (step.phase != ClusterCuller::Phase::Late) culler_->setCamera(commands, view);
    culler_->cull(commands, step);
}

std::optional<uint64_t> VisibleGeometry::triangleCount() const {
    return culler_ ? std::nullopt : std::optional(list_.triangleCount());
}

void VisibleGeometry::draw(gpu::Commands& commands, const GeometryPipelines& pipelines) const {
    if (culler_) {
        pipelines.draw(commands, list_, GeometryPipelines::Faces::Visible,
                       [&](size_t batch) { culler_->draw(*commands, 0, batch); });
    } else {
        pipelines.draw(commands, list_, GeometryPipelines::Faces::Visible);
    }
    commands.countTriangles(list_.triangleCount());
}

void VisibleGeometry::forgetEarlierFrames() {
    if (culler_) culler_->forget();
}

}  // namespace raygauge
