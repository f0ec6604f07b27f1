#pragma once

#include <array>

#include "raygauge/compare.hpp"

namespace raygauge {

inline constexpr std::array<double, 3> yardstickErrors{0.01, 0.05, 0.2};

/// Adds a mark and its picture for each of those errors that darkening the reference can give.
void addYardstick(const Image& reference, float exposure, Comparison& comparison);

}  // namespace raygauge
