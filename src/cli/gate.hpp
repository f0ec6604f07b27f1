#pragma once

#include "cli/command.hpp"
#include "raygauge/diff.hpp"

// The options that `diff` and `compare --baseline` share.
namespace raygauge::cli {

[[nodiscard]] Option toleranceOption(DiffOptions& options);
[[nodiscard]] Option allowOption(DiffOptions& options);
[[nodiscard]] Option noTimesOption(bool& noTimes);

}  // namespace raygauge::cli
