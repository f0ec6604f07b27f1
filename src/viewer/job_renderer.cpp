#include "viewer/job_renderer.hpp"

#include <algorithm>
#include <utility>

#include "measure/reference.hpp"

namespace raygauge::viewer {
namespace {

Settings filmSettings(const Job& job, size_t side) {
    const RenderParams& params = job.params;
    Settings settings = params.isReference(side) ? referenceSettings(params.settings, ReferenceKind::Soft)
                                                 : params.techniques[side].applyTo(params.settings);
    settings.soft = params.isReference(side);
    settings.width = job.grid().filmSize().x;
    settings.height = job.grid().filmSize().y;
    settings.samples = 1;
    settings.debugView = params.debugViewOf(side);
    return settings;
}

}  // namespace

JobRenderer::JobRenderer(Device device)
    : device_(std::move(device)), softTechnique_{Method::Full, softTracer(benchOn(device_))} {}

void JobRenderer::prepare(const Job& job, const std::function<void(size_t side)>& onBuild) {
    if (job.scene != posed_.scene) sides_.clear();
    const bool changed = pose(job);
    view_ = job.grid().filmView(job.params.viewpoint.view(*pose_));

    std::vector<Side> wanted;
    for (size_t index = 0; index < job.params.techniques.size(); ++index) {
        const Technique preset = job.params.isReference(index) ? softTechnique_ : job.params.techniques[index].preset;
        Side& side = wanted.emplace_back(Side{preset, filmSettings(job, index)});
        const auto kept = std::ranges::find_if(sides_, [&](const Side& old) {
            return old.renderer && old.preset == side.preset && old.settings == side.settings;
        });
        if (kept != sides_.end()) side = std::move(*kept);
        if (changed) side.settled = false;
    }
    sides_ = std::move(wanted);  // frees the others' memory before more is asked for
    for (size_t index = 0; index < sides_.size(); ++index) {
        Side& side = sides_[index];
        if (side.renderer) continue;
        onBuild(index);
        side.renderer = device_.createRenderer(side.preset, job.scene->prepared(), side.settings);
        side.settled = true;
    }
}

void JobRenderer::settle() {
    for (Side& side : sides_) {
        if (!side.settled && side.renderer->info().cubeMaps > 0) std::ignore = side.renderer->render(*pose_, view_);
        side.settled = true;
    }
}

FrameResult JobRenderer::draw(size_t side, const FrameOptions& options, Image& film) {
    Renderer& renderer = *sides_[side].renderer;
    renderer.submit(*pose_, view_, options);
    FrameResult result = renderer.finish();
    renderer.copyImage(film);
    return result;
}

bool JobRenderer::pose(const Job& job) {
    const Scene& scene = job.scene->scene();
    const RenderParams& params = job.params;
    if (job.scene != posed_.scene) {
        pose_.emplace(scene);
        posed_ = {job.scene, {.lights = {scene.falloff}}};
    }
    const bool moved = params.time != posed_.params.time;
    const bool relit = params.lights != posed_.params.lights;
    if (moved) pose_->setTime(params.time);
    if (relit) {
        pose_->setFalloff(params.lights.falloff);
        for (uint32_t i = 0; i < scene.lights.size(); ++i) pose_->setLight(i, params.lights.edited(scene.lights[i]));
    }
    posed_ = job;
    return moved || relit;
}

}  // namespace raygauge::viewer
