#pragma once

#include <filesystem>

#include "runner/desk.hpp"

namespace raygauge::runner {

/// Answers requests until the desk has gone. Scenes and compiled pipelines are kept in the folder.
void serve(Desk& desk, const std::filesystem::path& folder, const std::filesystem::path& sysfs);

}  // namespace raygauge::runner
