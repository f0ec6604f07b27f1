#pragma once

#include <span>
#include <string>
#include <string_view>

#include "raygauge/bench.hpp"
#include "raygauge/plot.hpp"

// The parts that all pages share. A parameter named `html` is markup; all other text is escaped here.
namespace raygauge {

/// A whole document, with the style sheet and the script inside it.
[[nodiscard]] std::string page(std::string_view title, std::string_view html);

[[nodiscard]] std::string headlineHtml(std::string_view topic, std::string_view headline);
/// The headline, what was run, and the run's warnings.
[[nodiscard]] std::string opening(std::string_view topic, std::string_view headline, const Run& run);
[[nodiscard]] std::string section(std::string_view heading, std::string_view explanation, std::string_view html);
[[nodiscard]] std::string bulletList(std::span<const std::string> lines);
[[nodiscard]] std::string plotGrid(std::span<const Plot> plots);
/// A wipe between any two of the images of class "source" in the "viewer" around it. `html` has those shown nowhere
/// else.
[[nodiscard]] std::string wipeSection(std::string_view html);
[[nodiscard]] std::string definitionList(std::span<const Field> fields);
/// The exact command, the device and the settings.
[[nodiscard]] std::string runSection(const Run& run);

}  // namespace raygauge
