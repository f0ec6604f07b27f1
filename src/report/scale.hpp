#pragma once

#include <span>
#include <string>
#include <vector>

#include "raygauge/plot.hpp"

namespace raygauge {

/// Maps an axis's values to a stretch of the drawing, with round numbers at its ticks.
class Scale {
public:
    struct Tick {
        double value = 0.0;
        std::string label;
    };

    /// `from` is the place of the lowest value, and `to` that of the highest.
    Scale(const Axis& axis, std::vector<double> values, double from, double to);

    /// Values beyond the ends stop there.
    [[nodiscard]] double operator()(double value) const;
    [[nodiscard]] std::span<const Tick> ticks() const { return ticks_; }

private:
    void coverLinear(double most);
    void coverLogarithmic(double least, double most);

    bool logarithmic_;
    double from_;
    double to_;
    Interval covered_{0.0, 1.0};
    std::vector<Tick> ticks_;
};

}  // namespace raygauge
