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
    std::string failure;         ///< Why it did not run to the end.

    /// The failure, in words that start with the target's name.
    [[nodiscard]] std::string namedFailure() const;
};

/// Says how many of the targets ran to the end, and why each of the others did not.
[[nodiscard]] std::string targetsHeader(std::span<const TargetSummary> targets);

/// Each target's results, and a link to its page, which must lie below the folder.
[[nodiscard]] std::string toHtml(std::span<const TargetSummary> targets, const std::filesystem::path& folder);

/// Writes that page as report.html.
void saveTargetsPage(const std::filesystem::path& folder, std::span<const TargetSummary> targets);

/// For comparisons: writes what saveCombinedReport does, under the failures if there are any.
void saveTargetsReport(const std::filesystem::path& folder, std::span<const TargetSummary> targets);

}  // namespace raygauge
