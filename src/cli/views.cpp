#include "cli/views.hpp"

#include <algorithm>

#include "base/require.hpp"
#include "cli/console.hpp"
#include "cli/values.hpp"
#include "measure/views/merge_views.hpp"

namespace raygauge::cli {
namespace {

constexpr size_t mostViews = 64;

/// Adds to a list of shots by name.
struct ShotList {
    const SceneRequest& request;
    const Scene& scene;
    std::vector<NamedShot> shots;
    std::vector<NamedView> automatic;

    void add(std::string name, const Shot& shot) {
        const auto same = std::ranges::find(shots, name, &NamedShot::name);
        if (same != shots.end() && same->shot.view.worldFromCamera == shot.view.worldFromCamera) return;
        if (same != shots.end()) name += fmt::format(" ({})", shots.size() + 1);
        shots.push_back({std::move(name), shot});
        require(shots.size() <= mostViews, "there are more than {} views; name the ones to measure", mostViews);
    }

    void addCamera(uint32_t node) { add(cameraName(scene, node), makeShot(request, scene, node)); }
    void addView(const NamedView& view) { add(view.name, shotOf(view, request, scene)); }

    const std::vector<NamedView>& automaticOnes() {
        if (automatic.empty()) automatic = automaticViews(scene);
        return automatic;
    }

    void addNamed(std::string_view name) {
        const std::vector<NamedView>& saved = request.namedViews;
        if (const auto view = std::ranges::find(saved, name, &NamedView::name); view != saved.end()) {
            addView(*view);
        } else if (spells(name, "all")) {
            require(!cameraNodes(scene).empty() || !saved.empty(), "{} has no camera; try --views auto", scene.name);
            for (const uint32_t node : cameraNodes(scene)) addCamera(node);
            for (const NamedView& each : saved) addView(each);
        } else if (spells(name, "auto")) {
            for (const NamedView& each : automaticOnes()) addView(each);
        } else if (name.starts_with("auto-") && std::ranges::count(automaticOnes(), name, &NamedView::name) > 0) {
            addView(*std::ranges::find(automatic, name, &NamedView::name));
        } else {
            addCamera(findCamera(scene, std::string(name)));
        }
    }
};

}  // namespace

Option viewsOption(std::optional<std::string>& list, std::string_view byDefault) {
    return {.name = "views",
            .placeholder = "all|auto|NAME,NAME",
            .help = fmt::format("The scene's cameras, or places to stand ({})", byDefault),
            .set =
                [&](std::string_view text) {
                    require(!split(text).empty(), "name at least one view");
                    list = text;
                },
            .alternatives = {"camera", "eye", "target"}};
}

bool placesCamera(const SceneRequest& request) {
    return request.camera || request.eye || request.target;
}

void requireOneWayToView(const SceneRequest& request, const std::optional<std::string>& list) {
    require(!list || !placesCamera(request),
            "--views takes the place of --camera, --eye and --target; give one or the other");
}

std::vector<NamedShot> chooseShots(const SceneRequest& request, std::string_view list, const Scene& scene) {
    ShotList chosen{request, scene};
    for (const std::string_view name : split(list)) within("--views", [&] { chosen.addNamed(name); });
    return std::move(chosen.shots);
}

Shot shotOf(const NamedView& view, const SceneRequest& request, const Scene& scene) {
    const Pose pose(scene, request.time);
    NamedView lens = view;
    lens.fov = request.fovDegrees.value_or(view.fov);
    Shot shot{.view = lens.view(worldBounds(pose)), .time = request.time};
    if (request.orbit) shot.orbitPivot = orbitPivot(pose, shot.view);
    return shot;
}

std::vector<std::string> warnOfViews(const Workload& workload, std::span<const NamedShot> shots) {
    std::vector<std::string> warnings = viewWarnings(workload, shots);
    for (const std::string& warning : warnings) printWarning(warning);
    return warnings;
}

}  // namespace raygauge::cli
