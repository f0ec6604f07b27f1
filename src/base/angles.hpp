#pragma once

#include <numbers>

namespace raygauge {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr double halfTurn = std::numbers::pi;
inline constexpr double fullTurn = 2 * halfTurn;

}  // namespace raygauge
