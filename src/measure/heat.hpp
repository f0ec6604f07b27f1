#pragma once

#include <span>

#include "raygauge/bench.hpp"

namespace raygauge {

/// Makes the bench wait before a round while its device is hot, for at most `limitSeconds` in the whole run. Its clock
/// stands still meanwhile, so the waiting uses up no search's time. `pause` lets about a second go by.
void waitWhenHot(Bench& bench, double limitSeconds, std::function<void()> pause);

/// Adds to the run's warnings, once each, that the device throttled or was charging.
void addThermalWarnings(const Bench& bench, Run& run, std::span<const ThermalState> states);

}  // namespace raygauge
