#include "raygauge/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "measure/intervals.hpp"
#include "measure/rounds.hpp"

namespace raygauge {

bool timedTheSameFrames(const Timing& a, const Timing& b) {
    return a.samples.size() >= 2 && a.samples.size() == b.samples.size() && std::ranges::min(b.samples) > 0;
}

std::vector<std::vector<double>> splitIntoRounds(std::span<const double> samples) {
    const auto frames = static_cast<uint32_t>(samples.size());
    std::vector<std::vector<double>> rounds;
    rounds.reserve(maxRounds);
    for (uint32_t round = 0; round < roundCount(frames); ++round) {
        rounds.emplace_back(samples.begin() + framesBefore(round, frames),
                            samples.begin() + framesBefore(round + 1, frames));
    }
    return rounds;
}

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
    std::vector<std::vector<double>> timed;
    for (const std::vector<double>& round : rounds) {
        if (round.empty()) continue;
        timing.samples.insert(timing.samples.end(), round.begin(), round.end());
        timed.push_back(round);
    }
    timing.count = timing.samples.size();
    timing.median = percentile(timing.samples, 50);
    timing.p95 = percentile(timing.samples, 95);
    timing.p99 = percentile(timing.samples, 99);
    timing.min = percentile(timing.samples, 0);
    timing.max = percentile(timing.samples, 100);
    if (timed.size() >= 2) timing.confidence = driftingInterval(timed, timing.median);
    return timing;
}

Ratio ratio(const Timing& numerator, const Timing& denominator) {
    const double value = numerator.median / denominator.median;
    if (!numerator.confidence || !denominator.confidence) return {value, 0.0, std::numeric_limits<double>::infinity()};
    if (timedTheSameFrames(numerator, denominator)) {
        std::vector<double> ratios;
        std::ranges::transform(splitIntoRounds(numerator.samples), splitIntoRounds(denominator.samples),
                               std::back_inserter(ratios),
                               [](auto& above, auto& below) { return percentile(above, 50) / percentile(below, 50); });
        const auto [low, high] = independentInterval(ratios, value);  // both drifted alike, so the quotients did not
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
