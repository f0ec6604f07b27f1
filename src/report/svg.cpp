#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "report/formats.hpp"
#include "report/scale.hpp"
#include "report/table.hpp"

namespace raygauge {
namespace {

// Narrow, so that the text is still legible when a phone scales the drawing down.
constexpr double plotWidth = 460;
constexpr double left = 68;
constexpr double right = plotWidth - 16;
constexpr double top = 40;
constexpr double bottom = 270;
constexpr double legendTop = bottom + 62;
constexpr double lineHeight = 20;

std::string label(double x, double y, std::string_view text, std::string_view anchor, std::string_view more = {}) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}' {}>{}</text>\n", x, y, anchor, more,
                       escaped(text));
}

std::string line(double x1, double y1, double x2, double y2, std::string_view color, std::string_view more = {}) {
    return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}' {}/>\n", x1, y1, x2, y2, color, more);
}

std::string marker(const Series& series, double x, double y) {
    if (series.style == PlotStyle::Dots)
        return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='2' fill='{}' opacity='.45'/>\n", x, y,
                           seriesColor(series.color));
    constexpr std::array shapes{"m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "m-4.5-4.5h9v9h-9z", "m0-6l6 10.5h-12z",
                                "m0-6.5l6.5 6.5l-6.5 6.5l-6.5-6.5z", "m0 6l6-10.5h-12z"};
    return fmt::format("<path d='M{:.1f} {:.1f}{}' fill='{}' fill-opacity='.85'><title>{}</title></path>\n", x, y,
                       shapes.at(series.shape % shapes.size()), seriesColor(series.color), escaped(series.name));
}

std::vector<double> valuesOf(const Plot& plot, double PlotPoint::* coordinate) {
    std::vector<double> values;
    for (const Series& series : plot.series) {
        for (const PlotPoint& point : series.points) values.push_back(point.*coordinate);
    }
    if (plot.budget && coordinate == &PlotPoint::x) values.push_back(*plot.budget);
    if (coordinate == &PlotPoint::x) values.insert(values.end(), plot.budgets.begin(), plot.budgets.end());
    return values;
}

std::string axes(const Plot& plot, const Scale& x, const Scale& y) {
    std::string svg;
    for (const Scale::Tick& tick : x.ticks()) {
        if (plot.x.categories.empty())
            svg += line(x(tick.value), top, x(tick.value), bottom, "currentColor", "opacity='.12'");
        svg += label(x(tick.value), bottom + 19, tick.label, "middle");
    }
    for (const Scale::Tick& tick : y.ticks()) {
        svg += line(left, y(tick.value), right, y(tick.value), "currentColor", "opacity='.12'");
        svg += label(left - 8, y(tick.value) + 4, tick.label, "end");
    }
    svg += line(left, bottom, right, bottom, "currentColor", "opacity='.5'");
    svg += label((left + right) / 2, bottom + 38, plot.x.title, "middle", "opacity='.75'");
    svg += label(-(top + bottom) / 2, 13, plot.y.title, "middle", "opacity='.75' transform='rotate(-90)'");
    size_t budgets = 0;  // their labels take turns in four rows, since neighbours would overlap in one
    const auto addBudget = [&](double budget, std::string_view lead) {
        const double place = x(budget);
        const bool nearRight = place > (left + right) / 2;
        svg += line(place, top, place, bottom, "currentColor", "stroke-dasharray='5 4' stroke-width='1.5'");
        const auto row = static_cast<double>(budgets++ % 4);
        svg += label(place + (nearRight ? -6 : 6), top + 14 + 15 * row, fmt::format("{}{:g} ms", lead, budget),
                     nearRight ? "end" : "start", "font-weight='600'");
    };
    if (plot.budget) addBudget(*plot.budget, "budget, ");
    for (const double budget : plot.budgets) addBudget(budget, "");
    return svg;
}

/// `shift` moves the series sideways, to set it apart from the others within a category.
std::string drawSeries(const Series& series, PlotStyle style, const Scale& x, const Scale& y, double shift) {
    const std::string_view color = seriesColor(series.color);
    std::string outline;
    std::string marks;
    double lastLabelAcross = -plotWidth;
    bool labelBelow = false;
    for (const PlotPoint& point : series.points) {
        const double across = x(point.x + shift);
        const double down = y(point.y);
        outline += fmt::format("{:.1f},{:.1f} ", across, down);
        if (point.xRange)
            marks += line(std::clamp(x(point.xRange->low), left, right), down,
                          std::clamp(x(point.xRange->high), left, right), down, color);
        if (point.yRange)
            marks += line(across, std::clamp(y(point.yRange->low), top, bottom), across,
                          std::clamp(y(point.yRange->high), top, bottom), color);
        if (style != PlotStyle::Lines) marks += marker(series, across, down);
        if (point.label.empty()) continue;
        const bool crowded = std::abs(across - std::exchange(lastLabelAcross, across)) < 12;
        labelBelow = crowded && !labelBelow;
        const double baseline = down + (labelBelow ? 17 : -9);
        marks += label(across, baseline, point.label, "middle", "font-size='11' font-weight='600'");
    }
    if (style == PlotStyle::Markers || style == PlotStyle::Dots) return marks;
    return fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='2'/>\n{}", outline, color, marks);
}

/// A name in lines that fit the plot's width, broken before a '+' where there is one.
std::vector<std::string_view> legendLines(std::string_view name) {
    constexpr size_t longestLine = 62;
    std::vector<std::string_view> lines;
    while (name.size() > longestLine) {
        const size_t plus = name.rfind('+', longestLine);
        if (plus == 0 || plus == std::string_view::npos) break;
        lines.push_back(name.substr(0, plus));
        name.remove_prefix(plus);
    }
    lines.push_back(name);
    return lines;
}

struct Legend {
    std::string svg;
    double bottom = legendTop - lineHeight;
};

Legend legendOf(const Plot& plot) {
    size_t longest = 0;
    for (const Series& series : plot.series) longest = std::max(longest, series.name.size());
    const size_t columns = std::clamp<size_t>(56 / std::max<size_t>(longest, 1), 1, 3);

    Legend legend;
    for (size_t index = 0; index < plot.series.size(); ++index) {
        const Series& series = plot.series[index];
        const double x = 10 + (plotWidth - 8) / static_cast<double>(columns) * static_cast<double>(index % columns);
        double& y = legend.bottom;
        if (index % columns == 0) y += lineHeight;
        legend.svg += series.style.value_or(plot.style) == PlotStyle::Lines
                          ? line(x - 7, y - 4, x + 7, y - 4, seriesColor(series.color), "stroke-width='3'")
                          : marker(series, x, y - 4);
        for (bool first = true; const std::string_view text : legendLines(series.name)) {
            if (!std::exchange(first, false)) y += 0.75 * lineHeight;
            legend.svg += label(x + 11, y, text, "start", "font-size='12'");
        }
    }
    return legend;
}

}  // namespace

std::string_view seriesColor(size_t index) {
    constexpr std::array<std::string_view, 8> colors{"#2f7ed8", "#e8820c", "#1fa37a", "#c2479b",
                                                     "#7d62d9", "#d6483f", "#a39a1c", "#6b8796"};
    return colors.at(index % colors.size());
}

std::string toSvg(const Plot& plot) {
    const Scale x(plot.x, valuesOf(plot, &PlotPoint::x), left, right);
    const Scale y(plot.y, valuesOf(plot, &PlotPoint::y), bottom, top);
    const Legend legend = legendOf(plot);
    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' class='plot' viewBox='0 0 {} {}' role='img' aria-label='{}' "
        "font-family='system-ui, sans-serif' font-size='13' color='#1c2430' fill='currentColor'>\n"
        "<rect class='paper' width='100%' height='100%' fill='#fff'/>\n",
        plotWidth, legend.bottom + 12, escaped(plot.title));
    svg += label(plotWidth / 2, 20, plot.title, "middle", "font-size='15' font-weight='600'") + axes(plot, x, y);
    for (size_t index = 0; index < plot.series.size(); ++index) {
        const double place = (static_cast<double>(index) + 0.5) / static_cast<double>(plot.series.size()) - 0.5;
        svg += drawSeries(plot.series[index], plot.series[index].style.value_or(plot.style), x, y,
                          plot.x.categories.empty() ? 0 : 0.6 * place);
    }
    return svg + legend.svg + "</svg>\n";
}

}  // namespace raygauge
