// A Diff for a terminal, and for a pull request.
#include <fmt/core.h>

#include <algorithm>

#include "raygauge/report.hpp"
#include "report/table.hpp"

namespace raygauge {
namespace {

/// As in 157,862.
std::string withThousands(double count) {
    std::string digits = fmt::format("{:.0f}", count);
    for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) digits.insert(static_cast<size_t>(place), ",");
    return digits;
}

Cell amountCell(const Change& change, double amount) {
    if (change.quantity.ends_with("_ms")) return msCell(amount);
    return change.quantity.starts_with("flip") ? fixedCell(amount, 4) : Cell{amount, withThousands(amount)};
}

std::string judgement(const Change& change) {
    if (change.byVersion) return "changed by the version";
    if (change.withinNoise) return "within the noise";
    return std::array{"better", "", "WORSE"}.at(static_cast<size_t>(change.trend));
}

std::string quantityInWords(const Change& change) {
    return change.view.empty() ? change.quantity : fmt::format("{} in view {}", change.quantity, change.view);
}

Table changeTable(std::span<const Change> changes) {
    Table table;
    for (const Change& change : changes) {
        table.addRow();
        table.add("technique", {change.technique});
        table.add("quantity", {quantityInWords(change)});
        table.add("old", amountCell(change, change.before));
        table.add("new", amountCell(change, change.after));
        table.add("change", changeCell(change.before, change.after));
        table.add("", {judgement(change)});
    }
    return table;
}

std::string markdownList(std::span<const std::string> lines) {
    std::string list = lines.empty() ? "" : "\n";
    for (const std::string& line : lines) list += fmt::format("- {}\n", markdownText(line));
    return list;
}

}  // namespace

std::string toText(const Diff& diff) {
    std::vector<std::string> regressions = diff.lost;
    for (const Change& change : diff.changes) {
        if (change.trend != Trend::Worse) continue;
        regressions.push_back(fmt::format("{}: {} got worse, from {} to {}", change.technique, quantityInWords(change),
                                          amountCell(change, change.before).shown,
                                          amountCell(change, change.after).shown));
    }
    return changeTable(diff.changes).toText() + paragraph(diff.notes) + paragraph(diff.sceneEdits) +
           (regressions.empty() ? "\nNo regression.\n" : paragraph(regressions, "Regression in "));
}

std::string toMarkdown(const Diff& diff) {
    std::vector<Change> moved;
    for (const Trend trend : {Trend::Worse, Trend::Better}) {
        std::ranges::copy_if(diff.changes, std::back_inserter(moved),
                             [&](const Change& change) { return change.trend == trend; });
    }
    const auto regressions = std::ssize(diff.lost) + std::ranges::count(moved, Trend::Worse, &Change::trend);
    std::string markdown =
        regressions == 0 ? "### Raygauge: no regression\n"
                         : fmt::format("### Raygauge: {} regression{}\n", regressions, regressions == 1 ? "" : "s");
    markdown += markdownList(diff.sceneEdits) + markdownList(diff.lost);
    if (!moved.empty()) markdown += "\n" + changeTable(moved).toMarkdown();
    return markdown + fmt::format("\n<details><summary>All figures</summary>\n\n{}{}\n</details>\n",
                                  diff.changes.empty() ? "" : changeTable(diff.changes).toMarkdown(),
                                  markdownList(diff.notes));
}

}  // namespace raygauge
