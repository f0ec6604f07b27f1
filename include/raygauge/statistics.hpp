#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace raygauge {

struct Interval {
    double low = 0.0;
    double high = 0.0;
};

/// Times in milliseconds.
struct Timing {
    double median = 0.0;
    double p95 = 0.0;
    double p99 = 0.0;
    double min = 0.0;
    double max = 0.0;
    std::optional<Interval> confidence;  ///< 95%, of the median. One round gives none.
    std::vector<double> samples;         ///< In the order taken.
};

/// Interpolates between the two nearest values. Gives 0 for no values.
[[nodiscard]] double percentile(std::vector<double> values, double percent);

/// The frames of a measurement are dealt evenly, and in order, to this many rounds, or one to a round if there are
/// fewer.
inline constexpr uint32_t maxRounds = 10;

/// Frames in a row share the machine's state, so the confidence interval counts each round as one observation.
[[nodiscard]] Timing summarize(std::span<const std::vector<double>> rounds);

/// A quotient of medians, with its 95% confidence interval.
struct Ratio {
    double value = 1.0;
    double low = 1.0;
    double high = 1.0;
};

/// Timings with as many samples are taken to be of the same frames, and are compared round by round. Otherwise a moving
/// view's changing cost would pass for noise.
[[nodiscard]] Ratio ratio(const Timing& numerator, const Timing& denominator);

/// Whether noise could explain the difference: the intervals overlap and the ratio's holds 1, or one is missing.
[[nodiscard]] bool tie(const Timing& a, const Timing& b);

}  // namespace raygauge
