#pragma once

#include <functional>

#include "raygauge/bench.hpp"

namespace raygauge {

/// A GPU drops its clocks after a second of idling. This calls `frame` until they have had time to rise again.
void raiseClocks(const Bench& bench, const std::function<void()>& frame);

/// The median of a few of the times that `frame` returns, at full clocks. One is enough on a software driver.
[[nodiscard]] double warmMedian(const Bench& bench, const std::function<double()>& frame);

}  // namespace raygauge
