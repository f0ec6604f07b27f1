#pragma once

#include <filesystem>
#include <glm/vec3.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "raygauge/names.hpp"

// The kinds of value that an option takes. Every setter throws InputError, saying what it expected.
namespace raygauge::cli {

[[nodiscard]] glm::dvec3 parseTriple(std::string_view text);

template <typename Enum>
[[nodiscard]] Enum parseWord(std::string_view text) {
    return static_cast<Enum>(parseChoice(text, wordsOf<Enum>));
}

template <typename Target>
[[nodiscard]] Setter setText(Target& target) {
    return [&target](std::string_view text) { target = text; };
}

template <typename Target>
[[nodiscard]] Setter setCount(Target& target, uint32_t least, uint32_t most) {
    return [&target, least, most](std::string_view text) { target = parseCount(text, least, most); };
}

template <typename Target>
[[nodiscard]] Setter setNumber(Target& target, double least, double most) {
    return [&target, least, most](std::string_view text) { target = parseNumber(text, least, most); };
}

template <typename Target>
[[nodiscard]] Setter setPositive(Target& target, double most = 1e15) {
    return [&target, most](std::string_view text) { target = parsePositive(text, most); };
}

template <typename Enum, typename Target>
[[nodiscard]] Option wordOption(std::string name, std::string help, Target& target) {
    return {std::move(name), joined(wordsOf<Enum>, "|"), std::move(help),
            [&target](std::string_view text) { target = parseWord<Enum>(text); }};
}

/// What stands for the row's value in the help.
[[nodiscard]] std::string placeholderOf(const OptionRow& row);

[[nodiscard]] Option switchOption(std::string name, std::string help, bool& target);
[[nodiscard]] Option fileOption(std::string name, std::string placeholder, std::string help,
                                std::filesystem::path& target);
[[nodiscard]] Option required(Option option);
/// The same option, which also sets `given`.
[[nodiscard]] inline Option noting(bool& given, Option option) {
    option.set = [&given, set = std::move(option.set)](std::string_view text) {
        set(text);
        given = true;
    };
    return option;
}

}  // namespace raygauge::cli
