#pragma once

#include <span>
#include <string>
#include <string_view>

namespace raygauge {

/// A time to three digits or so, without its unit: 0.412, 4.12, 41.2, 4120.
[[nodiscard]] std::string formatMs(double ms);

/// "a", "a and b", "a, b and c".
[[nodiscard]] std::string listInWords(std::span<const std::string> items);

inline constexpr std::string_view softwareCaveat = "This is a software driver: its times predict no GPU's.";

}  // namespace raygauge
