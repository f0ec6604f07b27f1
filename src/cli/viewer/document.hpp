#pragma once

#include "cli/scene_request.hpp"
#include "viewer/viewer.hpp"

namespace raygauge::cli {

/// The scene of the request, or else `opened` under those of its options that suit any scene.
[[nodiscard]] viewer::Document loadDocument(SceneRequest request, const std::optional<std::filesystem::path>& opened);

}  // namespace raygauge::cli
