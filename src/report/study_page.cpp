#include <fmt/core.h>

#include "report/formats.hpp"
#include "report/page.hpp"
#include "report/tables.hpp"

namespace raygauge {
namespace {

std::string studyArticle(const Study& study) {
    std::string findings;
    for (const Finding& finding : study.findings) {
        findings += fmt::format(
            "<div class='finding' data-verdict='{0}'><p><b>Published</b> {1}</p><p><b>Here</b> {2}</p>"
            "<p><b>Verdict</b> {0}</p></div>\n",
            word(finding.verdict), escaped(finding.published), escaped(finding.measured));
    }
    return fmt::format("<article id='{}'>\n{}{}{}{}</article>\n", word(study.kind),
                       opening("Raygauge study: " + word(study.kind),
                               fmt::format("{}: {}", study.title, word(study.verdict())), study.run),
                       section("Findings", study.source, findings + bulletList(footnotes(study))),
                       section("Measurements", "Times are medians. Whiskers and ± show the 95% confidence interval.",
                               plotGrid(study.plots) + resultTable(study).toHtml()),
                       runSection(study.run));
}

}  // namespace

std::string toHtml(std::span<const Study> studies) {
    std::string verdicts;
    std::string articles;
    for (const Study& study : studies) {
        verdicts += fmt::format("<li><a href='#{}'>{}</a>: {}</li>\n", word(study.kind), escaped(study.title),
                                word(study.verdict()));
        articles += studyArticle(study);
    }
    if (studies.size() == 1) return page(studies.front().title, articles);
    return page("Studies", fmt::format("<article><header><p class='topic'>Raygauge</p><h1>Published findings, tried on "
                                       "this device</h1></header>\n<ul>\n{}</ul></article>\n{}",
                                       verdicts, articles));
}

}  // namespace raygauge
