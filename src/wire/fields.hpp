#pragma once

#include <tuple>
#include <type_traits>

// Takes a plain struct apart without naming its fields. So a field that is added to a struct, such as a new option in
// Settings, crosses the wire with no further code.
namespace raygauge::wire {

/// Stands for a value of any type, in an expression that is never evaluated.
struct AnyValue {
    template <typename Type>
    operator Type() const;
};

/// A struct has as many fields as its braces take values.
template <typename Struct, typename... Values>
consteval size_t fieldCount() {
    if constexpr (requires { Struct{Values{}..., AnyValue{}}; }) {
        return fieldCount<Struct, Values..., AnyValue>();
    } else {
        return sizeof...(Values);
    }
}

// A structured binding has to spell out its names, so there is a case for each count, in tens.
#define RAYGAUGE_CASE(number, ...)     \
    if constexpr (count == (number)) { \
        auto& [__VA_ARGS__] = value;   \
        return std::tie(__VA_ARGS__);  \
    }
// clang-format off
#define RAYGAUGE_TEN_CASES(before, ...)                                       \
    RAYGAUGE_CASE((before) + 1, __VA_ARGS__)                                  \
    RAYGAUGE_CASE((before) + 2, __VA_ARGS__, b)                               \
    RAYGAUGE_CASE((before) + 3, __VA_ARGS__, b, c)                            \
    RAYGAUGE_CASE((before) + 4, __VA_ARGS__, b, c, d)                         \
    RAYGAUGE_CASE((before) + 5, __VA_ARGS__, b, c, d, e)                      \
    RAYGAUGE_CASE((before) + 6, __VA_ARGS__, b, c, d, e, f)                   \
    RAYGAUGE_CASE((before) + 7, __VA_ARGS__, b, c, d, e, f, g)                \
    RAYGAUGE_CASE((before) + 8, __VA_ARGS__, b, c, d, e, f, g, h)             \
    RAYGAUGE_CASE((before) + 9, __VA_ARGS__, b, c, d, e, f, g, h, i)          \
    RAYGAUGE_CASE((before) + 10, __VA_ARGS__, b, c, d, e, f, g, h, i, j)
// clang-format on
#define RAYGAUGE_TEN(name) name##0, name##1, name##2, name##3, name##4, name##5, name##6, name##7, name##8, name##9

/// A tuple of references. A class with private fields lists them in a static `fieldsOf` of its own.
template <typename Struct>
[[nodiscard]] auto fieldsOf(Struct& value) {  // NOLINT(readability-function-size)
    if constexpr (std::is_aggregate_v<Struct>) {
        constexpr size_t count = fieldCount<std::remove_const_t<Struct>>();
        static_assert(count <= 50, "add ten more cases");
        if constexpr (count == 0) return std::tuple();
        RAYGAUGE_TEN_CASES(0, a)
        RAYGAUGE_TEN_CASES(10, RAYGAUGE_TEN(p), a)
        RAYGAUGE_TEN_CASES(20, RAYGAUGE_TEN(p), RAYGAUGE_TEN(q), a)
        RAYGAUGE_TEN_CASES(30, RAYGAUGE_TEN(p), RAYGAUGE_TEN(q), RAYGAUGE_TEN(r), a)
        RAYGAUGE_TEN_CASES(40, RAYGAUGE_TEN(p), RAYGAUGE_TEN(q), RAYGAUGE_TEN(r), RAYGAUGE_TEN(s), a)
    } else {
        return Struct::fieldsOf(value);
    }
}

#undef RAYGAUGE_CASE
#undef RAYGAUGE_TEN_CASES
#undef RAYGAUGE_TEN

}  // namespace raygauge::wire
