#pragma once

#include <filesystem>
#include <future>

#include "raygauge/prepared_scene.hpp"

namespace raygauge::cli {

/// Prepares a scene whose BVH is built only once, and kept in the folder for later runs. With std::launch::async that
/// starts at once, and else when a renderer asks. Either way it is then missing from the time of a renderer's set-up.
[[nodiscard]] PreparedScene prepareWithCachedBvh(Scene scene, const std::filesystem::path& folder, std::launch policy);

}  // namespace raygauge::cli
