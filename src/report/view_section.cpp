#include "report/view_section.hpp"

#include <fmt/core.h>

#include "measure/words.hpp"
#include "report/page.hpp"
#include "report/tables.hpp"

namespace raygauge {
namespace {

Table viewTable(const Report& report) {
    Table table;
    for (const Result& result : report.results) {
        table.addRow();
        table.add("technique", {result.label});
        for (const Result& view : result.views) {
            table.add(view.label + ": ms", msCell(view.frameMs.median));
            if (view.error) table.add(view.label + ": FLIP", flipCell(view.error->mean, referenceNoise(report.run)));
        }
    }
    return table;
}

}  // namespace

std::string viewSection(const Report& report, const PictureUrls& urls) {
    if (report.views.size() < 2) return {};
    std::string figures;
    for (const ReportedView& view : report.views) {
        const auto url = urls.find(view.referenceImage);
        if (url == urls.end()) continue;
        figures +=
            fmt::format("<figure><img loading='lazy' alt='{0}' src='{1}'><figcaption>{0}</figcaption></figure>\n",
                        escaped(view.name), escaped(url->second));
    }
    return section("Views",
                   "Elsewhere on this page, a technique's time is that of its slowest view, its error is the mean over "
                   "all of them, and its picture is of the first.",
                   "<div class='gallery'>\n" + figures + "</div>\n" + viewTable(report).toHtml());
}

std::string viewsToText(const Report& report) {
    if (report.views.size() < 2) return {};
    return "\nThose are the slowest view's times, and the mean errors. By view:\n\n" + viewTable(report).toText();
}

}  // namespace raygauge
