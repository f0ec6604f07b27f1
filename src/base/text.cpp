#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "raygauge/error.hpp"

namespace raygauge {
namespace {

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

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string joined(std::span<const std::string_view> words, std::string_view separator) {
    std::string result;
    for (const std::string_view word : words) result += fmt::format("{}{}", result.empty() ? "" : separator, word);
    return result;
}

bool spells(std::string_view text, std::string_view word) {
    return std::ranges::equal(trimmed(text), word, {}, [](unsigned char letter) { return std::tolower(letter); });
}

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

size_t parseChoice(std::string_view text, std::span<const std::string_view> words) {
    const auto found = std::ranges::find_if(words, [&](std::string_view word) { return spells(text, word); });
    if (found == words.end()) refuse(text, "one of " + joined(words, ", "));
    return static_cast<size_t>(found - words.begin());
}

}  // namespace raygauge
