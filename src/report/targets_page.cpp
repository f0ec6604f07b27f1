#include "report/targets_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/output_set.hpp"
#include "report/page.hpp"
#include "report/table.hpp"

namespace raygauge {

void saveTargetsPage(const std::filesystem::path& folder, std::span<const TargetSummary> targets) {
    const std::string headline = fmt::format("{} of {} targets ran to the end.",
                                             std::ranges::count(targets, "", &TargetSummary::failure), targets.size());
    std::string html = "<header>" + headlineHtml("Raygauge", headline) + "</header>\n";
    for (const auto& [target, results, ownPage, failure] : targets) {
        std::string body;
        if (!failure.empty()) body += fmt::format("<p class='warning'>{}</p>\n", escaped(failure));
        if (!ownPage.empty()) {
            body += fmt::format("<p><a href='./{}'>The full report</a></p>\n<pre>{}</pre>\n",
                                escaped(ownPage.lexically_relative(folder).generic_string()), escaped(results));
        }
        html += section(target, "", body);
    }
    OutputSet outputs(folder, "compare/combined");
    outputs.add("report.html", page(fmt::format("{} targets", targets.size()), "<article>" + html + "</article>\n"));
    outputs.commit();
}

}  // namespace raygauge
