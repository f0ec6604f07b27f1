#include "report/scale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace raygauge {
namespace {

std::string tickLabel(double value) {
    if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
    if (value >= 1e4) return fmt::format("{:g}k", value / 1e3);
    return fmt::format("{:g}", value);
}

}  // namespace

Scale::Scale(const Axis& axis, std::vector<double> values, double from, double to)
    : logarithmic_(axis.logarithmic), from_(from), to_(to) {
    if (!axis.categories.empty()) {
        for (const std::string& category : axis.categories)
            ticks_.push_back({static_cast<double>(ticks_.size()), category});
        covered_ = {-0.5, ticks_.back().value + 0.5};
        return;
    }
    std::erase_if(values, [](double value) { return !std::isfinite(value) || value < 1e-9; });
    if (values.empty()) values = {1.0};
    const auto [least, most] = std::ranges::minmax(values);
    if (logarithmic_) {
        coverLogarithmic(least, most);
    } else {
        coverLinear(most);
    }
}

void Scale::coverLinear(double most) {
    const double decade = std::pow(10.0, std::floor(std::log10(most / 6)));
    double step = 10 * decade;
    for (const double factor : {5, 2, 1}) {
        if (most / (factor * decade) <= 6) step = factor * decade;
    }
    const auto steps = static_cast<int>(std::ceil(most / step - 1e-6));
    for (int index = 0; index <= steps; ++index) ticks_.push_back({index * step, tickLabel(index * step)});
    covered_ = {0.0, steps * step};
}

void Scale::coverLogarithmic(double least, double most) {
    covered_ = {least / 1.5, most * 1.5};
    const double span = covered_.high / covered_.low;
    std::vector<double> factors{1};
    if (span < 5000) factors = {1, 3};
    if (span < 300) factors = {1, 2, 5};
    if (span < 8) factors = {1, 1.5, 2, 3, 5, 7};
    for (auto power = static_cast<int>(std::floor(std::log10(covered_.low))); power <= std::log10(covered_.high);
         ++power) {
        for (const double factor : factors) {
            const double value = factor * std::pow(10.0, power);
            if (value >= covered_.low && value <= covered_.high) ticks_.push_back({value, tickLabel(value)});
        }
    }
}

double Scale::operator()(double value) const {
    const auto warp = [&](double plain) { return logarithmic_ ? std::log(plain) : plain; };
    const double within = std::clamp(value, covered_.low, covered_.high);
    return std::lerp(from_, to_, (warp(within) - warp(covered_.low)) / (warp(covered_.high) - warp(covered_.low)));
}

}  // namespace raygauge
