#include "cli/values.hpp"

#include <fmt/core.h>

#include "raygauge/error.hpp"

namespace raygauge::cli {

glm::dvec3 parseTriple(std::string_view text) {
    const std::vector<std::string_view> items = split(text);
    if (items.size() != 3)
        throw InputError(fmt::format("'{}' is not three numbers with commas between them, such as 1.5,0,-2", text));
    return {parseNumber(items[0]), parseNumber(items[1]), parseNumber(items[2])};
}

std::string placeholderOf(const OptionRow& row) {
    const auto* words = std::get_if<WordValues>(&row.values);
    return words != nullptr ? joined(words->words, "|") : std::string(row.placeholder);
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
