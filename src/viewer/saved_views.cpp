#include "viewer/saved_views.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <utility>

#include "base/printable.hpp"
#include "viewer/model.hpp"

namespace raygauge::viewer {
namespace {

std::string tomlString(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += letter;
    }
    return '"' + printable(escaped) + '"';
}

std::string tomlList(const glm::dvec3& point) {
    return fmt::format("[{:.9g}, {:.9g}, {:.9g}]", point.x, point.y, point.z);
}

}  // namespace

std::string viewsToToml(std::span<const NamedView> views) {
    std::string toml = "# Give this file to compare or tune with --config, and name its views in --views.\n";
    for (const NamedView& view : views) {
        toml += fmt::format("\n[viewpoint.{}]\neye = {}\ntarget = {}\nfov = {:.5g}\n", tomlString(view.name),
                            tomlList(view.eye), tomlList(view.target), view.fov);
    }
    return toml;
}

void Model::nextView(bool backwards) {
    const LoadedScene& scene = *job.scene;
    std::vector<LoadedScene::NamedCamera> all = scene.cameras;
    for (const std::vector<NamedView>* views : {&std::as_const(savedViews), &scene.automaticViews.get()}) {
        for (const NamedView& view : *views)
            all.push_back({view.name, Viewpoint(view.view(scene.bounds), std::nullopt, view.target, scene.size)});
    }
    if (all.empty()) return;
    const size_t last = all.size() - 1;
    const size_t index = (viewIndex_.value_or(backwards ? 0 : last) + (backwards ? last : 1)) % all.size();
    viewIndex_ = index;
    job.params.viewpoint = all[index].viewpoint;
    notify(fmt::format("View {} of {}: {}", index + 1, all.size(), all[index].name));
}

void Model::saveView() {
    const Viewpoint& viewpoint = job.params.viewpoint;
    const std::optional<float> fov = viewpoint.fov();
    if (!fov) {
        showError("A saved view has a perspective. This camera is orthographic, and --views takes it by its name.");
        return;
    }
    std::string name;
    for (size_t number = 1; name.empty() || std::ranges::count(savedViews, name, &NamedView::name) > 0; ++number)
        name = fmt::format("view-{}", number);
    savedViews.push_back({name, viewpoint.eye(), viewpoint.target(), glm::degrees(double{*fov})});
    viewsFileWanted = true;
}

}  // namespace raygauge::viewer
