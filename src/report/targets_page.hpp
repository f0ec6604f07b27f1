#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace raygauge {

/// How a command went on one of several targets.
struct TargetSummary {
    std::string target;
    std::string results;         ///< As a terminal shows them.
    std::filesystem::path page;  ///< Its own, if it wrote one.
    std::string failure;
};

/// Writes report.html, with each target's results and a link to its page, which must lie below the folder.
void saveTargetsPage(const std::filesystem::path& folder, std::span<const TargetSummary> targets);

}  // namespace raygauge
