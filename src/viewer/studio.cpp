#include "viewer/studio.hpp"

#include <algorithm>

namespace raygauge::viewer {
namespace {

Settings filmSettings(const Job& job, Technique technique) {
    Settings settings = job.choices.settings;
    settings.width = job.lattice().filmSize().x;
    settings.height = job.lattice().filmSize().y;
    settings.samples = 1;
    settings.debugView = job.choices.debugViewOf(technique);
    return settings;
}

}  // namespace

void Studio::prepare(const Job& job, const std::function<void(Technique)>& onBuild) {
    if (job.scene != posed_.scene) sides_.clear();
    const bool changed = pose(job);
    view_ = job.lattice().filmView(job.choices.viewpoint.view(*pose_));

    std::vector<Side> wanted;
    for (const Technique technique : job.choices.techniques()) {
        Side& side = wanted.emplace_back(Side{technique, filmSettings(job, technique)});
        const auto kept = std::ranges::find_if(sides_, [&](const Side& old) {
            return old.renderer && old.technique == technique && old.settings == side.settings;
        });
        if (kept != sides_.end()) side = std::move(*kept);
        if (changed) side.settled = false;
    }
    sides_ = std::move(wanted);  // frees the others' memory before more is asked for
    for (Side& side : sides_) {
        if (side.renderer) continue;
        onBuild(side.technique);
        side.renderer = device_.createRenderer(side.technique, job.scene->prepared(), side.settings);
        side.settled = true;
    }
}

void Studio::settle() {
    for (Side& side : sides_) {
        if (!side.settled && side.renderer->info().cubeMaps > 0) std::ignore = side.renderer->render(*pose_, view_);
        side.settled = true;
    }
}

FrameResult Studio::draw(size_t side, const FrameOptions& options, Image& film) {
    Renderer& renderer = *sides_[side].renderer;
    renderer.submit(*pose_, view_, options);
    FrameResult result = renderer.finish();
    renderer.copyImage(film);
    return result;
}

bool Studio::pose(const Job& job) {
    const Scene& scene = job.scene->scene();
    const Choices& choices = job.choices;
    if (job.scene != posed_.scene) {
        pose_.emplace(scene);
        posed_ = {job.scene, {.lights = {scene.falloff}}};
    }
    const bool moved = choices.time != posed_.choices.time;
    const bool relit = choices.lights != posed_.choices.lights;
    if (moved) pose_->setTime(choices.time);
    if (relit) {
        pose_->setFalloff(choices.lights.falloff);
        for (uint32_t i = 0; i < scene.lights.size(); ++i) pose_->setLight(i, choices.lights.edited(scene.lights[i]));
    }
    posed_ = job;
    return moved || relit;
}

}  // namespace raygauge::viewer
