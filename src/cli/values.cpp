#include "cli/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "raygauge/error.hpp"

namespace raygauge::cli {
namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// NaN for what is no number, which then fails every comparison.
double toNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    double number = 0.0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && stop == text.data() + text.size() ? number : NAN;
}

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
    throw InputError(fmt::format("'{}' is not {}", text, expected));
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> items;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find_first_of(separators, start), text.size());
        items.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    std::erase(items, "");
    return items;
}

uint32_t parseCount(std::string_view text, uint32_t least, uint32_t most) {
    const double number = toNumber(text);
    if (number >= least && number <= most && number == std::floor(number)) return static_cast<uint32_t>(number);
    refuse(text, fmt::format("a whole number from {} to {}", least, most));
}

double parseNumber(std::string_view text, double least, double most) {
    const double number = toNumber(text);
    if (number >= least && number <= most) return number;
    refuse(text, fmt::format("a number from {:g} to {:g}", least, most));
}

double parsePositive(std::string_view text, double most) {
    const double number = toNumber(text);
    if (number > 0 && number <= most) return number;
    refuse(text, fmt::format("a number above 0 and up to {:g}", most));
}

glm::dvec3 parseTriple(std::string_view text) {
    const std::vector<std::string_view> items = split(text);
    if (items.size() != 3) refuse(text, "three numbers with commas between them, such as 1.5,0,-2");
    return {parseNumber(items[0]), parseNumber(items[1]), parseNumber(items[2])};
}

size_t parseChoice(std::string_view text, std::span<const std::string_view> words) {
    const auto found = std::ranges::find_if(words, [&](std::string_view word) {
        return std::ranges::equal(trimmed(text), word, {}, [](unsigned char letter) { return std::tolower(letter); });
    });
    if (found == words.end()) refuse(text, "one of " + joined(words, ", "));
    return static_cast<size_t>(found - words.begin());
}

std::string joined(std::span<const std::string_view> words, std::string_view separator) {
    std::string result;
    for (const std::string_view word : words) result += fmt::format("{}{}", result.empty() ? "" : separator, word);
    return result;
}

Option switchOption(std::string name, std::string help, bool& target) {
    static constexpr std::array<std::string_view, 2> truths{"false", "true"};
    return {std::move(name), "", std::move(help),
            [&target](std::string_view text) { target = parseChoice(text, truths) == 1; }};
}

Option fileOption(std::string name, std::string placeholder, std::string help, std::filesystem::path& target) {
    const auto set = [&target](std::string_view text) {
        if (text.empty()) throw InputError("the name is empty");
        target = text;
    };
    return {.name = std::move(name),
            .placeholder = std::move(placeholder),
            .help = std::move(help),
            .set = set,
            .namesFile = [](std::string_view) { return true; }};
}

Option required(Option option) {
    option.required = true;
    return option;
}

}  // namespace raygauge::cli
