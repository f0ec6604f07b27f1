#include "raygauge/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "measure/rounds.hpp"

namespace raygauge {
namespace {

/// Student's t for 95%, by degrees of freedom from 1. With more observations, ranks alone give an interval.
constexpr std::array studentT{12.706, 4.303, 3.182, 2.776};

Interval studentInterval(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0.0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const double margin = studentT.at(values.size() - 2) * std::sqrt(squares / (count - 1) / count);
    return {std::max(mean - margin, 0.0), mean + margin};
}

/// The sign test's interval. It assumes no distribution, and from nine values on it survives a disturbed round.
Interval rankInterval(std::vector<double> values) {
    std::ranges::sort(values);
    const size_t count = values.size();
    size_t dropped = 0;
    double chance = std::pow(0.5, count);  // that exactly `dropped` values lie below the true median
    for (double tail = chance; dropped + 1 < count / 2; ++dropped) {
        chance *= static_cast<double>(count - dropped) / static_cast<double>(dropped + 1);
        tail += chance;
        if (tail > 0.025) break;
    }
    return {values[dropped], values[count - 1 - dropped]};
}

/// Of two observations or more, and wide enough to hold the estimate.
Interval confidenceInterval(const std::vector<double>& values, double estimate) {
    const Interval found = values.size() - 2 < studentT.size() ? studentInterval(values) : rankInterval(values);
    return {std::min(found.low, estimate), std::max(found.high, estimate)};
}

std::vector<double> ratiosByRound(std::span<const double> numerator, std::span<const double> denominator) {
    const auto frames = static_cast<uint32_t>(numerator.size());
    std::vector<double> ratios;
    for (uint32_t round = 0; round < roundCount(frames); ++round) {
        const uint32_t first = framesBefore(round, frames);
        const auto median = [&](std::span<const double> samples) {
            const std::span part = samples.subspan(first, framesBefore(round + 1, frames) - first);
            return percentile({part.begin(), part.end()}, 50);
        };
        ratios.push_back(median(numerator) / median(denominator));
    }
    return ratios;
}

}  // namespace

double percentile(std::vector<double> values, double percent) {
    if (values.empty()) return 0.0;
    const double place = percent / 100 * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<ptrdiff_t>(place);
    std::ranges::nth_element(values, below);
    if (below + 1 == values.end()) return *below;
    return std::lerp(*below, *std::min_element(below + 1, values.end()), place - std::floor(place));
}

bool Timing::resolves(double percent) const {
    return count == 0 || static_cast<double>(count) * (100 - percent) >= 100;
}

Timing summarize(std::span<const std::vector<double>> rounds) {
    Timing timing;
    std::vector<double> medians;
    for (const std::vector<double>& round : rounds) {
        if (round.empty()) continue;
        timing.samples.insert(timing.samples.end(), round.begin(), round.end());
        medians.push_back(percentile(round, 50));
    }
    timing.count = timing.samples.size();
    timing.median = percentile(timing.samples, 50);
    timing.p95 = percentile(timing.samples, 95);
    timing.p99 = percentile(timing.samples, 99);
    timing.min = percentile(timing.samples, 0);
    timing.max = percentile(timing.samples, 100);
    if (medians.size() >= 2) timing.confidence = confidenceInterval(medians, timing.median);
    return timing;
}

Ratio ratio(const Timing& numerator, const Timing& denominator) {
    const double value = numerator.median / denominator.median;
    if (!numerator.confidence || !denominator.confidence) return {value, 0.0, std::numeric_limits<double>::infinity()};
    const size_t frames = numerator.samples.size();
    if (frames >= 2 && frames == denominator.samples.size() && denominator.min > 0) {
        const auto [low, high] = confidenceInterval(ratiosByRound(numerator.samples, denominator.samples), value);
        return {value, low, high};
    }
    return {value, numerator.confidence->low / denominator.confidence->high,
            numerator.confidence->high / denominator.confidence->low};
}

bool tie(const Timing& a, const Timing& b) {
    if (!a.confidence || !b.confidence) return true;
    const bool overlap = a.confidence->low <= b.confidence->high && b.confidence->low <= a.confidence->high;
    const Ratio found = ratio(a, b);
    return overlap && found.low <= 1 && found.high >= 1;
}

}  // namespace raygauge
