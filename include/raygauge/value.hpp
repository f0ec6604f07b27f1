#pragma once

#include <cstdint>
#include <string>
#include <variant>

namespace raygauge {

/// A setting or a table's cell: nothing, a truth value, a count, a quantity or text.
using Value = std::variant<std::monostate, bool, int64_t, double, std::string>;

struct Field {
    std::string name;
    Value value;

    bool operator==(const Field&) const = default;
};

/// A whole number without a fraction, a quantity to six digits, and nothing as "none".
[[nodiscard]] std::string text(const Value& value);

}  // namespace raygauge
