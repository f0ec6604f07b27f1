#include <fmt/core.h>

#include <algorithm>

#include "measure/words.hpp"
#include "report/explanations.hpp"
#include "report/formats.hpp"
#include "report/overview.hpp"
#include "report/page.hpp"
#include "report/settings_table.hpp"
#include "report/tables.hpp"
#include "report/view_section.hpp"

namespace raygauge {
namespace {

/// A preset has its method's colour and its backend's shape. Any other technique takes the next of the colours left.
Series seriesOf(const Report& report, const Result& result) {
    const auto isPreset = [](const Result& each) {
        const std::optional<Technique> preset = presetOf(each);
        return preset && name(*preset) == each.label;
    };
    if (const std::optional<Technique> preset = presetOf(result); preset && isPreset(result)) {
        return {result.label, {}, static_cast<uint32_t>(preset->method), static_cast<uint32_t>(preset->backend)};
    }
    constexpr uint32_t methodColors = 4;
    constexpr uint32_t otherColors = 4;
    const auto earlier = static_cast<uint32_t>(std::count_if(report.results.data(), &result, std::not_fn(isPreset)));
    return {result.label, {}, methodColors + earlier % otherColors, earlier};
}

std::string tradeOffPlots(const Report& report) {
    const bool hasP95 = std::ranges::all_of(report.results, [](auto& result) { return result.frameMs.resolves(95); });
    const Axis time{hasP95 ? "Frame time (p95), ms" : "Slowest frame, ms", true};
    std::vector<Plot> plots{
        {"all", "The whole picture", time, {"Mean FLIP error"}, PlotStyle::Markers, {}, report.budgetMs},
        {"mirrors", "Mirrors and glass alone", time, {"Mean FLIP error"}, PlotStyle::Markers, {}, report.budgetMs}};
    for (const Result& result : report.results) {
        const auto add = [&](Plot& plot, double error) {
            plot.series.push_back(seriesOf(report, result));
            plot.series.back().points = {{result.frameMs.p95OrMax(), error}};
        };
        if (result.error) add(plots[0], result.error->mean);
        if (result.error && result.error->reflective) add(plots[1], *result.error->reflective);
    }
    std::erase_if(plots, [](const Plot& plot) { return plot.series.empty(); });
    if (plots.empty()) return {};
    return section("Time against error",
                   "Lower and further left is better. What lies left of the line fits the budget.", plotGrid(plots));
}

std::string pictureSections(const Report& report, const PictureUrls& urls) {
    const auto image = [&](const std::string& file, const std::string& title, std::string_view more = {}) {
        const auto url = urls.find(file);
        if (url == urls.end()) return std::string();
        return fmt::format("<img class='source' loading='lazy' alt='{}' {} src='{}'>", escaped(title), more,
                           escaped(url->second));
    };
    std::string pictures = image(report.referenceImage, "reference");
    std::string heatMaps;
    const Result* worst = nullptr;
    for (const Result& result : report.results) {
        if (result.error && (worst == nullptr || result.error->mean > flipOf(*worst))) worst = &result;
    }
    for (const Result& result : report.results) {
        pictures += image(result.image, result.label, &result == worst ? "data-first" : "");
        const std::string map = image(result.heatMap, result.label + " heat map");
        if (map.empty() || !result.error) continue;
        heatMaps += fmt::format("<figure><button>{}</button><figcaption>{} <b>{}</b></figcaption></figure>\n", map,
                                wrappable(result.label),
                                escaped(flipCell(result.error->mean, referenceNoise(report.run)).shown));
    }
    if (pictures.empty()) return effectSection(report, urls);

    std::string html = wipeSection(pictures);
    if (!heatMaps.empty()) {
        html += section("FLIP heat maps",
                        "Black is no visible difference from the reference; blue, red, yellow and white are ever more. "
                        "Choose one to see it above.",
                        "<div class='gallery'>\n" + heatMaps + "</div>\n");
    }
    return "<div class='viewer'>\n" + html + effectSection(report, urls) + "</div>\n";
}

std::string chartRow(std::string_view label, std::string_view html, std::string_view figure) {
    return fmt::format("<div class='row'><span>{}</span>{}<span class='quiet'>{}</span></div>\n", wrappable(label),
                       html, escaped(figure));
}

std::string passBars(const Report& report) {
    double longest = 1e-9;
    for (const Result& result : report.results) longest = std::max(longest, result.gpuMs.median);
    std::vector<std::string> names;
    std::string rows;
    std::string key;
    for (const Result& result : report.results) {
        std::string bar;
        for (const PassTiming& pass : result.passes) {
            const auto index = static_cast<size_t>(std::ranges::find(names, pass.name) - names.begin());
            if (index == names.size()) {
                names.push_back(pass.name);
                key +=
                    fmt::format("<span><i style='background:{}'></i>{}</span>", seriesColor(index), escaped(pass.name));
            }
            bar += fmt::format("<i style='width:{:.2f}%;background:{}' title='{}: {} ms'></i>",
                               100 * pass.gpuMs.median / longest, seriesColor(index), escaped(pass.name),
                               formatMs(pass.gpuMs.median));
        }
        rows += chartRow(result.label, "<div class='bar'>" + bar + "</div>", formatMs(result.gpuMs.median) + " ms");
    }
    return fmt::format("<p class='key'>{}</p>\n{}<details><summary>As numbers</summary>\n{}</details>\n", key, rows,
                       passTable(report).toHtml());
}

/// Keeps the longest frame of each stretch, so that thinning hides no spike.
std::string trace(const Result& result, std::string_view color) {
    const std::vector<double>& samples = result.frameMs.samples;
    const size_t columns = std::min<size_t>(samples.size(), 400);
    const double ceiling = std::max({result.frameMs.max, 2 * result.frameMs.median, 1e-9});
    std::string outline = "M0 100";
    for (size_t column = 0; column < columns; ++column) {
        const size_t first = samples.size() * column / columns;
        const auto stretch = std::span(samples).subspan(first, samples.size() * (column + 1) / columns - first);
        outline += fmt::format("V{:.1f}h1", 100 - 100 * std::ranges::max(stretch) / ceiling);
    }
    return fmt::format(
        "<svg class='trace' viewBox='0 0 {} 100' preserveAspectRatio='none'><path d='{}V100z' fill='{}'/></svg>",
        columns, outline, color);
}

std::string traces(const Report& report) {
    std::string rows;
    for (const Result& result : report.results) {
        if (result.frameMs.samples.empty()) continue;
        rows += chartRow(result.label, trace(result, seriesColor(seriesOf(report, result).color)),
                         fmt::format("worst {} ms", formatMs(result.frameMs.max)));
    }
    if (rows.empty()) return {};
    return section("Frame times", "Every timed frame in order, each technique on its own scale. Spikes stand out.",
                   rows);
}

std::string settingsSection(const Report& report) {
    const auto [differing, shared] = settingsTable(report);
    if (!differing)
        return shared.empty() ? "" : section("Settings", "The rendering options in effect.", definitionList(shared));
    return section(
        "Settings",
        "The table has the rendering options that differ, with a dash where one has no effect. Those below it "
        "are the same wherever they apply.",
        differing->toHtml() + definitionList(shared));
}

std::string reportArticle(const Report& report, const PictureUrls& urls, size_t number, std::string_view topic) {
    std::string html = opening(topic, answer(report), report.run) + tradeOffPlots(report);
    html += section("Results",
                    "Times are medians; ± is the 95% confidence interval of the one to its left. Refresh "
                    "is the time to redraw all shadow and cube maps. FLIP is the error against the reference, from "
                    "0 to 1; mirrors is its mean over mirrors and glass. Choose a heading to sort.",
                    resultTable(report).toHtml() + bulletList(footnotes(report)));
    html += viewSection(report, urls);
    html += yardstickSection(report, urls) + techniqueSection(report) + settingsSection(report);
    html += pictureSections(report, urls) + historySection(report, urls);
    if (report.run.device.timestamps) {
        html += section("Passes", "Median GPU time. On a tile-based GPU passes overlap, so trust the whole frame.",
                        passBars(report));
    }
    html += traces(report);
    html +=
        section("Rays and memory",
                "Bytes are those of the attachments that a frame loads and stores, which cost a phone time and power.",
                rayAndMemoryTable(report).toHtml());
    return fmt::format("<article id='run-{}'>\n{}{}</article>\n", number, html, runSection(report.run));
}

}  // namespace

std::string toHtml(std::span<const Report> reports, std::span<const PictureUrls> pictures, std::string_view preface) {
    const std::vector<std::string> labels = runLabels(reports);
    std::string html(preface);
    if (reports.size() > 1) html += overview(reports);
    for (size_t index = 0; index < reports.size(); ++index) {
        html += reportArticle(reports[index], pictures[index], index + 1,
                              reports.size() > 1 ? labels[index] : "Raygauge comparison");
    }
    return page(reports.size() == 1 ? reports.front().run.scene.name : fmt::format("{} runs", reports.size()), html);
}

}  // namespace raygauge
