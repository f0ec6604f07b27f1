#include "report/targets_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/page.hpp"
#include "report/table.hpp"

namespace raygauge {

std::string TargetSummary::namedFailure() const {
    return failure.starts_with(target + " ") ? failure : fmt::format("{}: {}", target, failure);
}

std::string targetsHeader(std::span<const TargetSummary> targets) {
    const auto finished = std::ranges::count(targets, "", &TargetSummary::failure);
    std::string html =
        headlineHtml("Raygauge", fmt::format("{} of {} targets ran to the end.", finished, targets.size()));
    for (const TargetSummary& target : targets) {
        if (!target.failure.empty()) html += fmt::format("<p class='warning'>{}</p>\n", escaped(target.namedFailure()));
    }
    return "<header>" + html + "</header>\n";
}

std::string toHtml(std::span<const TargetSummary> targets, const std::filesystem::path& folder) {
    std::string html = targetsHeader(targets);
    for (const TargetSummary& target : targets) {
        if (target.page.empty()) continue;
        html += section(
            target.target, "",
            fmt::format("<p><a href='./{}'>The full report</a></p>\n<pre>{}</pre>\n",
                        escaped(target.page.lexically_relative(folder).generic_string()), escaped(target.results)));
    }
    return page(fmt::format("{} targets", targets.size()), "<article>" + html + "</article>\n");
}

}  // namespace raygauge
