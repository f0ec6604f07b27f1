#pragma once

#include <numbers>

namespace raygauge {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr double fullTurn = 2 * std::numbers::pi;

}  // namespace raygauge
