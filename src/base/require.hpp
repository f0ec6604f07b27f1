#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "raygauge/error.hpp"

namespace raygauge {

template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<const Args&...> cause, const Args&... args) {
    throw InputError(fmt::format(cause, args...));
}

template <typename... Args>
void require(bool holds, fmt::format_string<const Args&...> cause, const Args&... args) {
    if (!holds) refuse<Args...>(cause, args...);
}

inline void requireAtMost(uint64_t count, uint64_t limit, std::string_view things) {
    require(count <= limit, "{} {} are past the limit of {}", count, things, limit);
}

/// Runs `work`, and puts the place in front of any InputError's message. The place is a string or a function that
/// makes one, so that a loop over a million elements formats nothing.
template <typename Place, typename Work>
decltype(auto) within(const Place& place, Work&& work) {
    try {
        return work();
    } catch (const InputError& error) {
        if constexpr (std::is_invocable_v<Place>) {
            refuse("{}: {}", place(), error.what());
        } else {
            refuse("{}: {}", place, error.what());
        }
    }
}

/// The place of a list's element, such as `nodes[3] "Lamp"`.
struct Element {
    std::string_view list;
    size_t index = 0;
    std::string_view name;

    std::string operator()() const {
        return name.empty() ? fmt::format("{}[{}]", list, index) : fmt::format("{}[{}] \"{}\"", list, index, name);
    }
};

}  // namespace raygauge
