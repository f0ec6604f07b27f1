#pragma once

#include <string>

#include "report/formats.hpp"

namespace raygauge {

/// A picture of each view, and each technique's time and error in it. Nothing for a report of one view.
[[nodiscard]] std::string viewSection(const Report& report, const PictureUrls& urls);

/// The table alone, for a terminal.
[[nodiscard]] std::string viewsToText(const Report& report);

}  // namespace raygauge
