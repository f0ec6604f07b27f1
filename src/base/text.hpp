#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// From typed text to values. Every parser throws InputError, saying what it expected.
namespace raygauge {

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The items between the separators, trimmed. Empty ones are left out.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators = ",");
[[nodiscard]] std::string joined(std::span<const std::string_view> words, std::string_view separator);

/// Ignores letter case and surrounding blanks. `word` is in lower case.
[[nodiscard]] bool spells(std::string_view text, std::string_view word);

[[nodiscard]] uint32_t parseCount(std::string_view text, uint32_t least, uint32_t most);
[[nodiscard]] double parseNumber(std::string_view text, double least = -1e15, double most = 1e15);
[[nodiscard]] double parsePositive(std::string_view text, double most = 1e15);
/// The index of the word.
[[nodiscard]] size_t parseChoice(std::string_view text, std::span<const std::string_view> words);

}  // namespace raygauge
