#include "render/culling/visible_geometry.hpp"

namespace raygauge {

VisibleGeometry::VisibleGeometry(const RenderContext& context, Setup setup, Surfaces surfaces, Mobility mobility)
    : state_(context.state), surfaces_(surfaces), mobility_(mobility) {
    if (context.recipe.settings.culling != Culling::Cpu) culler_.emplace(context, setup);
}

// The list holds whatever moves, so a frame costs the CPU nothing for each instance.
void VisibleGeometry::listEverything() {
    if (std::exchange(listedMirrorings_, state_.mirrorings()) == state_.mirrorings()) return;
    list_.collect(state_, {}, surfaces_, mobility_);
    culler_->clear();
    for (const DrawList::Batch& batch : list_.batches()) {
        culler_->addBatch();
        for (const Draw& draw : batch.draws) culler_->add(draw);
    }
}

size_t VisibleGeometry::viewsAtOnce() {
    if (!culler_) return std::numeric_limits<size_t>::max();
    listEverything();
    return culler_->viewsAtOnce();
}

void VisibleGeometry::cull(gpu::Commands& commands, std::span<const RasterView> views, ClusterCuller::Phase phase,
                           glm::uvec2 pyramid) {
    if (culler_) {
        listEverything();
        culler_->cull(commands, views, phase, pyramid);
    } else {
        views_.assign(views.begin(), views.end());
        listedView_.reset();
    }
}

void VisibleGeometry::listView(size_t view) {
    if (std::exchange(listedView_, view) != view) list_.collect(state_, views_[view], surfaces_, mobility_);
}

std::optional<uint64_t> VisibleGeometry::triangleCount(size_t view) {
    if (culler_) return std::nullopt;
    listView(view);
    return list_.triangleCount();
}

void VisibleGeometry::draw(gpu::Commands& commands, size_t view, const GeometryPipelines& pipelines,
                           GeometryPipelines::Faces faces) {
    if (!culler_) listView(view);
    pipelines.draw(commands, list_, faces, [&](size_t batch) {
        if (culler_) {
            culler_->draw(*commands, view, batch);
            return;
        }
        for (const auto& [triangles, instances] : list_.batches()[batch].draws) {
            commands->drawIndexed(3 * triangles.count, instances.count, 3 * triangles.first, 0, instances.first);
        }
    });
    commands.countTriangles(list_.triangleCount());
}

void VisibleGeometry::forgetEarlierFrames() {
    if (culler_) culler_->forget();
}

}  // namespace raygauge
