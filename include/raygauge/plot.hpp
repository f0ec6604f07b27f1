#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "raygauge/statistics.hpp"

namespace raygauge {

struct PlotPoint {
    double x = 0.0;
    double y = 0.0;
    std::optional<Interval> xRange;  ///< Drawn as whiskers.
    std::optional<Interval> yRange;
    std::string label;  ///< A letter or two, drawn above it.
};

/// Dots are small and faint markers, for a background of many points.
enum class PlotStyle : uint8_t { Markers, Lines, LinesAndMarkers, Dots };

struct Series {
    std::string name;
    std::vector<PlotPoint> points;
    uint32_t color = 0;  ///< Both count through a fixed set, and wrap around.
    uint32_t shape = 0;
    std::optional<PlotStyle> style;  ///< In place of the plot's.
};

struct Axis {
    std::string title;
    bool logarithmic = false;             ///< A linear axis starts at 0.
    std::vector<std::string> categories;  ///< Names for 0, 1, 2 and so on, in place of numbers.
};

struct Plot {
    std::string name;  ///< Fit for a file name.
    std::string title;
    Axis x;
    Axis y;
    PlotStyle style = PlotStyle::LinesAndMarkers;
    std::vector<Series> series;
    std::optional<double> budget;  ///< A line across the x axis.
    std::vector<double> budgets;   ///< Several of them, with shorter labels.
};

}  // namespace raygauge
