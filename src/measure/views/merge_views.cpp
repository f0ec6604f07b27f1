#include "measure/views/merge_views.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/trigonometric.hpp>

namespace raygauge {
namespace {

std::optional<ImageError> meanError(std::span<const Result> views) {
    const auto count = static_cast<double>(views.size());
    ImageError mean;
    double withMirrors = 0.0;
    for (const Result& view : views) {
        if (!view.error) return std::nullopt;
        mean.mean += view.error->mean / count;
        mean.p99 += view.error->p99 / count;
        for (const auto figure : {&ImageError::still, &ImageError::flicker}) {
            if (*view.error.*figure) mean.*figure = (mean.*figure).value_or(0) + *(*view.error.*figure) / count;
        }
        if (!view.error->reflective) continue;
        mean.reflective = mean.reflective.value_or(0) + *view.error->reflective;
        ++withMirrors;
    }
    if (mean.reflective) *mean.reflective /= withMirrors;
    return mean;
}

std::vector<EffectError> meanEffectErrors(std::span<const Result> views) {
    std::vector<EffectError> means = views.front().effectErrors;
    for (size_t effect = 0; effect < means.size(); ++effect) {
        means[effect].flip = means[effect].noiseFlip = 0.0;
        for (const Result& view : views) {
            if (view.effectErrors.size() != means.size()) return {};
            means[effect].flip += view.effectErrors[effect].flip / static_cast<double>(views.size());
            means[effect].noiseFlip += view.effectErrors[effect].noiseFlip / static_cast<double>(views.size());
        }
    }
    return means;
}

}  // namespace

Result mergeViews(std::vector<Result> views, std::span<const NamedShot> shots) {
    Result merged = std::ranges::max(views, {}, [](const Result& view) { return view.frameMs.p95OrMax(); });
    merged.image = views.front().image;
    merged.heatMap = views.front().heatMap;
    merged.clip = views.front().clip;
    merged.error = meanError(views);
    merged.effectErrors = meanEffectErrors(views);
    // Which view is slowest can be a matter of chance, and counts must not be.
    for (size_t index = 0; index < views.size(); ++index) {
        Result& view = views[index];
        view.label = shots[index].name;
        for (const auto kind : {&RayCounts::primary, &RayCounts::shadow, &RayCounts::secondary})
            merged.rays.*kind = std::max(merged.rays.*kind, view.rays.*kind);
        merged.renderer.gpuBytes = std::max(merged.renderer.gpuBytes, view.renderer.gpuBytes);
    }
    merged.views = std::move(views);
    return merged;
}

void mergeReference(std::optional<ReferenceInfo>& merged, const ReferenceInfo& view) {
    if (!merged) merged = view;
    if (merged->device.empty()) merged->device = view.device;
    merged->samples = std::min(merged->samples, view.samples);
    merged->noiseFlip = std::max(merged->noiseFlip, view.noiseFlip);
}

ReportedView describeView(std::string name, const View& view) {
    ReportedView described{std::move(name), view.worldFromCamera[3], -view.worldFromCamera[2]};
    described.up = view.worldFromCamera[1];
    if (const auto* lens = std::get_if<Perspective>(&view.camera.projection))
        described.fov = glm::degrees(double{lens->verticalFov});
    return described;
}

ReportedView describeView(const NamedShot& view, const Scene& scene) {
    return describeView(view.name, view.shot.viewIn(Pose(scene, view.shot.time)));
}

std::string cameraName(const Scene& scene, uint32_t node) {
    const Node& carrier = scene.nodes[node];
    const std::string& name = carrier.name.empty() ? scene.cameras[carrier.camera.value()].name : carrier.name;
    if (!name.empty()) return name;
    const std::vector<uint32_t> nodes = cameraNodes(scene);
    return std::to_string(std::ranges::find(nodes, node) - nodes.begin());
}

std::string pictureNameInView(const std::string& name, size_t view) {
    return view == 0 || name.empty() ? name : fmt::format("view~{}-{}", view + 1, name);
}

}  // namespace raygauge
