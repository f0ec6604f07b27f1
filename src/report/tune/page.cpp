#include "report/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "measure/tune/tune_words.hpp"
#include "measure/words.hpp"
#include "report/tables.hpp"
#include "report/tune/formats.hpp"
#include "report/view_section.hpp"

namespace raygauge {
namespace {

/// `more` is markup. Empty if the page does not have the picture.
std::string picture(const PictureUrls& urls, const std::string& file, std::string_view title,
                    std::string_view more = {}) {
    const auto url = urls.find(file);
    if (url == urls.end()) return {};
    return fmt::format("<img class='source' alt='{}' {} src='{}'>", escaped(title), more, escaped(url->second));
}

/// A line breaks between figures, and never between a number and its unit.
std::string figuresHtml(const Tuning& tuning, const Result& result) {
    const std::string figures = figuresInWords(tuning, result);
    std::string html;
    for (const std::string_view figure : split(figures))
        html += fmt::format("{}<span class='figure'>{}</span>", html.empty() ? "" : ", ", escaped(figure));
    return html;
}

std::string tierCards(const Tuning& tuning) {
    std::string html;
    for (const Tier& tier : tuning.tiers) {
        std::string body = "<p><b>Nothing fits.</b></p>\n";
        if (tier.result) {
            const Result& result = tuning.results()[*tier.result];
            body = fmt::format("<p><b>{}</b></p>\n<p>Uses {}.</p>\n<p class='spelling'>{}</p>\n",
                               figuresHtml(tuning, result), escaped(choicesInWords(result)), wrappable(result.label));
        }
        html += fmt::format("<div class='tier'><h2>{:g} ms</h2>\n{}<p class='quiet'>{}</p></div>\n", tier.budgetMs,
                            body, escaped(nextStepInWords(tuning, tier)));
    }
    return "<div class='tiers'>\n" + html + "</div>\n";
}

Plot frontPlot(const Tuning& tuning) {
    constexpr uint32_t grey = 7;
    constexpr uint32_t green = 2;
    constexpr double reach = 2.0;  // beyond the front, what was tried would only squeeze it
    const auto pointOf = [&](size_t index) {
        const Result& result = tuning.results()[index];
        return PlotPoint{result.frameMs.p95OrMax(), flipOf(result)};
    };
    const double fastest = pointOf(tuning.front.front()).x;
    const double slowest = pointOf(tuning.front.back()).x;
    Series tried{.name = "tried, briefly", .color = grey, .style = PlotStyle::Dots};
    for (const TriedTechnique& each : tuning.tried) {
        if (each.frameMs < reach * slowest && each.flip < reach * pointOf(tuning.front.front()).y)
            tried.points.push_back({each.frameMs, each.flip});
    }
    Series front{.name = "the front", .style = PlotStyle::LinesAndMarkers};
    Series tiers{.name = "a tier", .color = green, .shape = 1};
    for (const size_t index : tuning.front) {
        front.points.push_back(pointOf(index));
        front.points.back().label = std::to_string(front.points.size());
        if (!tiersOf(tuning, index).empty()) tiers.points.push_back(pointOf(index));
    }
    Plot plot{"front",
              "Time against error",
              {"Frame time (p95, slowest view), ms", true},
              {"Mean FLIP error"},
              PlotStyle::Markers,
              {tried, front, tiers}};
    for (const Tier& tier : tuning.tiers) {
        if (tier.budgetMs > fastest / (2 * reach) && tier.budgetMs < 2 * reach * slowest)
            plot.budgets.push_back(tier.budgetMs);
    }
    return plot;
}

std::string frontSections(const Tuning& tuning, const PictureUrls& urls) {
    const Report& report = tuning.comparison.report;
    std::string hidden = picture(urls, report.referenceImage, "reference");
    std::string figures;
    for (size_t number = 1; const size_t index : tuning.front) {
        const Result& result = report.results[index];
        const std::string tiers = tiersOf(tuning, index);
        const std::string title = fmt::format("{}. {}", number++, result.label);
        const std::string image = picture(urls, result.image, title, tiers.empty() ? "" : "data-first");
        hidden += picture(urls, result.heatMap, title + " heat map");
        figures += fmt::format("<figure>{}<figcaption><b>{}.{}</b> {}<br>{}</figcaption></figure>\n",
                               image.empty() ? "" : "<button>" + image + "</button>", number - 1,
                               tiers.empty() ? "" : " For " + tiers + ":", figuresHtml(tuning, result),
                               wrappable(result.label));
    }
    const std::string front = section(
        "The front",
        "No other technique that was found is both faster and closer to the reference than one of these. Lower and "
        "further left is better. FLIP is the visible error, from 0 to 1. Choose a picture to compare it below.",
        fmt::format("<div class='front'>{}</div>\n<div class='gallery'>\n{}</div>\n", toSvg(frontPlot(tuning)),
                    figures));
    return fmt::format("<div class='viewer'>\n{}{}</div>\n", front, wipeSection(hidden)) +
           section("The front in figures", "Times are the slowest view's, and errors the mean over the views.",
                   frontTable(tuning).toHtml());
}

std::string searchSection(const Tuning& tuning) {
    std::vector<Field> options;
    options.reserve(tuning.searched.size());
    for (const auto& [name, values] : tuning.searched) options.push_back({name, listInWords(values)});
    std::vector<std::string> notes;
    notes.reserve(tuning.fixed.size());
    for (const auto& [name, value] : tuning.fixed)
        notes.push_back(fmt::format("{} was fixed at {}.", name, text(value)));
    if (tuning.budgetBytes) notes.push_back(fmt::format("The memory budget was {} MiB.", *tuning.budgetBytes >> 20U));
    if (!tuning.idle.empty())
        notes.push_back(fmt::format("Left out, as they cannot matter in this scene: {}.", listInWords(tuning.idle)));
    std::ranges::move(footnotes(tuning.comparison.report), std::back_inserter(notes));
    return section("The search", "These are the options that it chose among.",
                   definitionList(options) + bulletList(notes));
}

}  // namespace

std::string toHtml(const Tuning& tuning, const PictureUrls& urls) {
    const Report& report = tuning.comparison.report;
    std::string html = opening("Raygauge tuning", answer(tuning), report.run) + tierCards(tuning);
    if (!tuning.front.empty()) html += frontSections(tuning, urls);
    html += viewSection(report, urls);
    html += section("tuned.toml", "With --config, render, compare and view know these techniques by name.",
                    fmt::format("<pre>{}</pre>\n", escaped(toToml(tuning))));
    html += searchSection(tuning) + runSection(report.run);
    return page(report.run.scene.name, "<article>\n" + html + "</article>\n");
}

}  // namespace raygauge
