#include "measure/intervals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace raygauge {
namespace {

/// Ten rounds are too few to measure how strongly each resembles the last, so a strong resemblance is assumed. This
/// one gives 95% coverage at a true correlation of 0.8, where correlated values also have fewer degrees of freedom.
constexpr double assumedCorrelation = 0.85;

/// Jitter needs no allowance for correlation. Crediting all of it would hide a drift of about its size.
constexpr double creditedJitter = 0.7;

/// Below this, the range of all the values holds their median less than 95 times in 100.
constexpr size_t fewestForRanks = 6;

/// Student's t for 95%, two-sided.
double studentT(size_t degreesOfFreedom) {
    constexpr std::array table{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306};
    if (degreesOfFreedom <= table.size()) return table.at(degreesOfFreedom - 1);
    return 1.96 + 2.72 / static_cast<double>(degreesOfFreedom);  // within 0.01
}

double meanOf(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standardDeviation(std::span<const double> values) {
    const double mean = meanOf(values);
    double squares = 0.0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

double studentMargin(std::span<const double> values) {
    return studentT(values.size() - 1) * standardDeviation(values) / std::sqrt(static_cast<double>(values.size()));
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

/// Pulls in what lies far out, so that one disturbed round does not pass for drift.
std::vector<double> winsorized(std::vector<double> values) {
    const double median = percentile(values, 50);
    std::vector<double> distances;
    std::ranges::transform(values, std::back_inserter(distances),
                           [&](double value) { return std::abs(value - median); });
    const double reach = 6 * percentile(distances, 50);  // four standard deviations of a normal distribution
    for (double& value : values) value = std::clamp(value, median - reach, median + reach);
    return values;
}

/// The variance that the jitter of single frames gives a round's median, on the low side. It is taken from differences
/// between neighbouring frames and again between neighbouring rounds, in which drift and a moving view both cancel.
double jitterVariance(std::span<const std::vector<double>> rounds) {
    std::vector<double> residuals;
    size_t longest = 1;
    for (size_t round = 1; round < rounds.size(); ++round) {
        const std::vector<double>& now = rounds[round];
        const std::vector<double>& last = rounds[round - 1];
        longest = std::max({longest, now.size(), last.size()});
        for (size_t frame = 1; frame < std::min(now.size(), last.size()); ++frame) {
            residuals.push_back(std::abs(now[frame] - now[frame - 1] - (last[frame] - last[frame - 1])));
        }
    }
    if (residuals.size() < 30) return 0.0;
    const double deviation = 1.4826 * percentile(residuals, 50) / 2;  // of one frame, as a residual sums four
    return creditedJitter * deviation * deviation / static_cast<double>(longest);
}

/// By how much correlation multiplies the squared margin of an AR(1) series: its mean varies more, and its values less.
double correlationFactor(size_t count) {
    const auto length = static_cast<double>(count);
    double varianceOfMean = 1.0;
    for (size_t lag = 1; lag < count; ++lag) {
        varianceOfMean += 2 * (1 - static_cast<double>(lag) / length) * std::pow(assumedCorrelation, lag);
    }
    const double varianceWithin = (length - varianceOfMean) / (length - 1);
    return varianceOfMean / varianceWithin;
}

Interval hull(const Interval& a, const Interval& b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

}  // namespace

Interval independentInterval(std::span<const double> values, double estimate) {
    if (values.size() >= fewestForRanks)
        return hull(rankInterval({values.begin(), values.end()}), {estimate, estimate});
    const double mean = meanOf(values);
    const double margin = studentMargin(values);
    return hull({std::max(mean - margin, 0.0), mean + margin}, {estimate, estimate});
}

Interval driftingInterval(std::span<const std::vector<double>> rounds, double estimate) {
    std::vector<double> medians;
    for (const std::vector<double>& round : rounds) medians.push_back(percentile(round, 50));
    const size_t count = medians.size();
    const bool many = count >= fewestForRanks;
    const double variance = std::pow(standardDeviation(many ? winsorized(medians) : medians), 2);
    const double jitter = std::min(variance, jitterVariance(rounds));
    const double varianceOfMean =
        (jitter + (variance - jitter) * correlationFactor(count)) / static_cast<double>(count);

    const double median = percentile(medians, 50);
    const double high = median + studentT(count - 1) * std::sqrt(varianceOfMean);
    const double low = high > 0 ? median * (median / high) : 0.0;  // as far below by ratio, so that it stays above 0
    const Interval drift = hull({low, high}, {estimate, estimate});
    return many ? hull(drift, rankInterval(medians)) : drift;
}

Prediction predictNext(std::span<const double> values) {
    std::vector<double> logs;
    std::ranges::transform(values, std::back_inserter(logs), [](double value) { return std::log(value); });
    return {std::exp(meanOf(logs)), std::exp(studentMargin(logs) * std::sqrt(static_cast<double>(logs.size() + 1)))};
}

}  // namespace raygauge
