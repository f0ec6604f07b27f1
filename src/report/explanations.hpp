#pragma once

#include "report/formats.hpp"

// The sections of a comparison's page that explain it to someone new to the field. Each may be empty.
namespace raygauge {

/// What the reference shows, and what its errors look like.
[[nodiscard]] std::string yardstickSection(const Report& report, const PictureUrls& urls);
/// Each technique's error by cause, with the heat maps.
[[nodiscard]] std::string effectSection(const Report& report, const PictureUrls& urls);
/// The errors and the clips of the techniques with history.
[[nodiscard]] std::string historySection(const Report& report, const PictureUrls& urls);
/// A plain sentence on each technique.
[[nodiscard]] std::string techniqueSection(const Report& report);

}  // namespace raygauge
