#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <ranges>
#include <string_view>
#include <type_traits>

namespace raygauge {

/// A 64-bit hash of a series of values, for the key of a cache. It is no defence against a forger.
class Digest {
public:
    /// Takes numbers, vectors and matrices, and optionals and arrays of those. A struct with padding will not do.
    template <typename... Values>
    void add(const Values&... values) {
        (addOne(values), ...);
    }

    [[nodiscard]] uint64_t value() const { return state_; }

private:
    template <typename Value>
    void addOne(const std::optional<Value>& value) {
        addOne(value.has_value());
        if (value) addOne(*value);
    }

    template <typename Value>
    void addOne(const Value& value) {
        if constexpr (std::ranges::contiguous_range<Value>) {
            static_assert(std::is_trivially_copyable_v<std::ranges::range_value_t<Value>>);
            addBytes(std::data(value), std::size(value) * sizeof(std::ranges::range_value_t<Value>));
        } else {
            static_assert(std::is_trivially_copyable_v<Value>);
            addBytes(&value, sizeof(value));
        }
    }

    void addBytes(const void* bytes, size_t count) {
        constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
        state_ = (state_ ^ std::hash<std::string_view>()({static_cast<const char*>(bytes), count})) * goldenRatio;
        state_ ^= state_ >> 32U;
    }

    uint64_t state_ = 0;
};

}  // namespace raygauge
