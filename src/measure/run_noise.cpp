#include "measure/run_noise.hpp"

#include <algorithm>
#include <cmath>

#include "measure/intervals.hpp"
#include "measure/rounds.hpp"

namespace raygauge {
namespace {

/// The margin that the runs' own noise puts on the logarithm of `larger` over `smaller`, towards 0.
double marginWithinRuns(const Timing& larger, const Interval& ofLarger, const Timing& smaller,
                        const Interval& ofSmaller) {
    const double apart = std::hypot(std::log(larger.median / ofLarger.low), std::log(ofSmaller.high / smaller.median));
    if (!timedTheSameFrames(larger, smaller)) return apart;

    // Where things move, frames differ in cost. That widens each run's interval, but cancels frame by frame.
    std::vector<double> ratios;
    std::ranges::transform(larger.samples, smaller.samples, std::back_inserter(ratios), std::divides());
    const double ratio = larger.median / smaller.median;
    return std::min(apart, std::log(ratio / driftingInterval(splitIntoRounds(ratios), ratio).low));
}

}  // namespace

TimeChange changeBetweenRuns(const Timing& before, const Timing& after, std::span<const double> repeats) {
    if (before.median <= 0 || after.median <= 0) return {before.median, after.median};
    const auto distance = [&](double old) { return std::abs(std::log(after.median / old)); };
    if (!repeats.empty()) {
        std::vector<double> medians(repeats.begin(), repeats.end());
        medians.push_back(before.median);
        const auto [centre, factor] = predictNext(medians);
        return {centre, after.median, distance(centre) > std::log(factor)};
    }
    if (!before.confidence || !after.confidence) return {before.median, after.median};
    const double within = after.median > before.median
                              ? marginWithinRuns(after, *after.confidence, before, *before.confidence)
                              : marginWithinRuns(before, *before.confidence, after, *after.confidence);
    return {before.median, after.median, distance(before.median) > std::hypot(within, assumedRunNoise)};
}

}  // namespace raygauge
