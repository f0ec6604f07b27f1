#pragma once

#include <string>
#include <vector>

#include "cli/scene_request.hpp"
#include "raygauge/views.hpp"

// From --views to shots.
namespace raygauge::cli {

[[nodiscard]] Option viewsOption(std::optional<std::string>& list, std::string_view byDefault);

/// Whether --camera, --eye or --target names a view.
[[nodiscard]] bool placesCamera(const SceneRequest& request);
/// Throws InputError if the request has one of those as well as the list.
void requireOneWayToView(const SceneRequest& request, const std::optional<std::string>& list);

/// The shots of "all", "auto" or a list of names. Throws InputError, listing the names, for one that the scene lacks.
[[nodiscard]] std::vector<NamedShot> chooseShots(const SceneRequest& request, std::string_view list,
                                                 const Scene& scene);

/// With the request's time, path and field of view.
[[nodiscard]] Shot shotOf(const NamedView& view, const SceneRequest& request, const Scene& scene);

/// Prints viewWarnings, and returns them for the report.
[[nodiscard]] std::vector<std::string> warnOfViews(const Workload& workload, std::span<const NamedShot> shots);

}  // namespace raygauge::cli
