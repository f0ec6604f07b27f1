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
    uint64_t count = 0;                  ///< Of the samples, which may have been dropped since. 0 is unknown.

    /// Whether there are enough samples to speak of this percentile: 20 for the 95th, and 100 for the 99th. With fewer,
    /// `p95` and `p99` hold no more than a point between the two slowest frames.
    [[nodiscard]] bool resolves(double percent) const;
    /// The p95, or the slowest frame if there are too few for that.
    [[nodiscard]] double p95OrMax() const { return resolves(95) ? p95 : max; }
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
