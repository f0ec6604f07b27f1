#pragma once

#include <filesystem>
#include <string>

#include "raygauge/tune.hpp"

namespace raygauge {

[[nodiscard]] std::string toText(const Tuning& tuning);

/// A config file with a named technique for each tier that has one.
[[nodiscard]] std::string toToml(const Tuning& tuning);

/// Writes the pictures, tune.html, tuned.toml and, last, tune.json.
void saveTuning(const std::filesystem::path& folder, const Tuning& tuning);

}  // namespace raygauge
