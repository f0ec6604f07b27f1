#include "raygauge/value.hpp"

#include <fmt/core.h>

namespace raygauge {

std::string text(const Value& value) {
    if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
    if (const auto* count = std::get_if<int64_t>(&value)) return std::to_string(*count);
    if (const auto* quantity = std::get_if<double>(&value)) return fmt::format("{:.6g}", *quantity);
    if (const auto* words = std::get_if<std::string>(&value)) return *words;
    return "none";
}

}  // namespace raygauge
