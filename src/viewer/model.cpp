#include "viewer/model.hpp"

#include <algorithm>

#include "raygauge/names.hpp"
#include "viewer/display.hpp"

namespace raygauge::viewer {
namespace {

/// The nearest index in a ring that is usable, or the same again.
size_t nextUsable(size_t start, size_t count, bool backwards, const std::function<bool(size_t)>& usable) {
    size_t index = start;
    do {
        index = (index + (backwards ? count - 1 : 1)) % count;
    } while (index != start && !usable(index));
    return index;
}

}  // namespace

void Model::open(std::shared_ptr<const LoadedScene> scene) {
    const Workload& workload = scene->document.workload;
    job.params.viewpoint = scene->start;
    job.params.time = workload.shot.time;
    job.params.lights = {scene->scene().falloff};
    exposure = workload.exposure.value_or(workload.scene.exposure());
    playing = false;
    job.scene = std::move(scene);
}

void Model::frameEverything() {
    const Settings& settings = job.params.settings;
    job.params.viewpoint.frame(job.scene->bounds, static_cast<double>(settings.width) / settings.height);
}

void Model::jumpToCamera(size_t index) {
    if (index < job.scene->cameras.size()) job.params.viewpoint = job.scene->cameras[index].viewpoint;
}

void Model::toggleSplit() {
    // The raster technique differs most from the others, so it comes first.
    Technique other = nextTechnique({Method::ShadowMap, Backend::Compute}, false);
    if (other == job.params.technique) other = nextTechnique(allTechniques.back(), false);
    job.params.rival = job.params.rival ? std::nullopt : std::optional(other);
}

void Model::meterExposure() {
    if (shown.sides.empty() || shown.job.params.settings.debugView != DebugView::None) return;
    exposure = std::clamp(meteredExposure(shown.sides.front()).value_or(exposure), -100.0F, 100.0F);
}

Technique Model::nextTechnique(Technique current, bool backwards) const {
    const size_t start = std::ranges::find(allTechniques, current) - allTechniques.begin();
    return allTechniques.at(
        nextUsable(start, allTechniques.size(), backwards, [&](size_t i) { return !whyUnsupported.at(i); }));
}

void Model::nextDebugView(bool backwards) {
    DebugView& view = job.params.settings.debugView;
    view = static_cast<DebugView>(nextUsable(static_cast<size_t>(view), wordsOf<DebugView>.size(), backwards,
                                             [&](size_t i) { return !whyNoDebugView(static_cast<DebugView>(i)); }));
}

std::optional<std::string> Model::whyNoDebugView(DebugView view) const {
    if (job.params.rival && !whyUnavailable(view, *job.params.rival)) return std::nullopt;
    return whyUnavailable(view, job.params.technique);
}

void Model::notify(std::string text, bool error) {
    constexpr size_t mostNotices = 4;
    if (notices.size() == mostNotices) notices.pop_front();
    notices.push_back({std::move(text), error, Clock::now() + std::chrono::seconds(error ? 20 : 4)});
}

}  // namespace raygauge::viewer
