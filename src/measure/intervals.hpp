#pragma once

#include <span>

#include "raygauge/statistics.hpp"

// 95% confidence intervals. Each takes two values or more, none of them negative.
namespace raygauge {

/// For the median of independent values, and wide enough to hold `estimate`.
[[nodiscard]] Interval independentInterval(std::span<const double> values, double estimate);

/// The same for rounds of frames, none empty, where each round may resemble the last because the machine drifts.
[[nodiscard]] Interval driftingInterval(std::span<const std::vector<double>> rounds, double estimate);

/// Where one more independent value will fall, as a factor either way from `centre`. The values are above 0.
struct Prediction {
    double centre = 0.0;
    double factor = 1.0;
};

[[nodiscard]] Prediction predictNext(std::span<const double> values);

}  // namespace raygauge
