#pragma once

#include <span>
#include <string>
#include <vector>

#include "raygauge/compare.hpp"

// Several runs, side by side.
namespace raygauge {

/// Names each run by what sets it apart from the others: its device, scene, view or settings. No two are alike.
[[nodiscard]] std::vector<std::string> runLabels(std::span<const Report> reports);

/// Of the techniques that fit the budget of every run, the one to use, in a few sentences.
[[nodiscard]] std::string overallAnswer(std::span<const Report> reports);

/// The HTML that opens a page of several runs.
[[nodiscard]] std::string overview(std::span<const Report> reports);

}  // namespace raygauge
