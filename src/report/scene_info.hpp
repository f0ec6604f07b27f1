#pragma once

#include <string>
#include <vector>

#include "raygauge/views.hpp"

namespace raygauge {

/// What `raygauge info` prints.
struct SceneInfo {
    const Scene& scene;
    std::vector<std::string> ignoredExtensions;
    std::vector<NamedView> views;
};

[[nodiscard]] std::string toText(const SceneInfo& info);
[[nodiscard]] std::string toJson(const SceneInfo& info);

}  // namespace raygauge
