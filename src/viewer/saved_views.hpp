#pragma once

#include <span>
#include <string>

#include "raygauge/views.hpp"

namespace raygauge::viewer {

/// A config file with a [viewpoint.NAME] for each.
[[nodiscard]] std::string viewsToToml(std::span<const NamedView> views);

}  // namespace raygauge::viewer
