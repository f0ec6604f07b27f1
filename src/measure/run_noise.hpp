#pragma once

#include <span>

#include "raygauge/statistics.hpp"

namespace raygauge {

/// How far two runs on one machine are taken to differ, beyond all that shows within them.
inline constexpr double assumedRunNoise = 0.03;

/// A time in an old run and in a new one, and whether chance could explain their difference.
struct TimeChange {
    double before = 0.0;
    double after = 0.0;
    bool beyondNoise = true;
};

/// Separate runs share no drift, and each may sit at a level of its own. `repeats` of the old run measure how much.
[[nodiscard]] TimeChange changeBetweenRuns(const Timing& before, const Timing& after, std::span<const double> repeats);

}  // namespace raygauge
