#pragma once

#include <fmt/core.h>

#include <cmath>
#include <optional>
#include <type_traits>

#include "base/text.hpp"
#include "raygauge/names.hpp"
#include "raygauge/options.hpp"

// Ties a row of the table to its field. The field's type says how it turns into a Value and back.
namespace raygauge {

template <typename Stored>
struct Codec {
    static constexpr std::span<const std::string_view> words = wordsOf<Stored>;

    static Value encode(Stored stored) {
        if constexpr (std::is_enum_v<Stored>) {
            return word(stored);
        } else if constexpr (std::is_integral_v<Stored>) {
            return int64_t{stored};
        } else {
            // By way of its shortest decimal form, so that 0.1F is 0.1 and not 0.10000000149.
            return std::isfinite(stored) ? parseNumber(fmt::format("{}", stored), -HUGE_VAL, HUGE_VAL) : stored;
        }
    }

    static Stored decode(const Value& value) {
        if constexpr (std::is_enum_v<Stored>) {
            return static_cast<Stored>(parseChoice(std::get<std::string>(value), words));
        } else {
            return static_cast<Stored>(
                std::get<std::conditional_t<std::is_integral_v<Stored>, int64_t, double>>(value));
        }
    }
};

template <typename Stored>
struct Codec<std::optional<Stored>> : Codec<Stored> {
    static Value encode(std::optional<Stored> stored) { return stored ? Codec<Stored>::encode(*stored) : Value(); }

    static std::optional<Stored> decode(const Value& value) {
        if (std::holds_alternative<std::monostate>(value)) return std::nullopt;
        return Codec<Stored>::decode(value);
    }
};

/// The value as the row's own type. Throws InputError, naming the valid values, for any other.
[[nodiscard]] Value checked(const OptionRow& option, const Value& value);

/// Completes the row with `get` and `set`, and for an enumeration with its words.
template <typename Stored, typename Owner>
[[nodiscard]] OptionRow row(Stored Owner::* member, OptionRow option) {
    const auto field = [member](auto& settings) -> auto& {
        if constexpr (std::is_same_v<Owner, Settings>) {
            return settings.*member;
        } else {
            return settings.choices.*member;
        }
    };
    if (!Codec<Stored>::words.empty()) option.values = WordValues{Codec<Stored>::words};
    option.get = [field](const Settings& settings) { return Codec<Stored>::encode(field(settings)); };
    option.set = [field, option](Settings& settings, const Value& value) {
        field(settings) = Codec<Stored>::decode(checked(option, value));
    };
    return option;
}

}  // namespace raygauge
