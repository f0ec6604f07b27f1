#include "measure/picture_names.hpp"

#include <fmt/core.h>

#include <cctype>

namespace raygauge {
namespace {

constexpr std::string_view heatMapSuffix = "-flip";
constexpr size_t longestStem = 120;  // some file systems end at 143 bytes

/// Keeps what needs no quoting in a shell or a URL, and in lower case, which some file systems do not tell from upper.
std::string portable(std::string_view name) {
    std::string stem;
    for (const unsigned char letter : name.substr(0, longestStem)) {
        const bool plain =
            std::isalnum(letter) != 0 ||
            (!stem.empty() && std::string_view("+=.-").find(static_cast<char>(letter)) != std::string::npos);
        stem += plain ? static_cast<char>(std::tolower(letter)) : '_';
    }
    return stem;
}

}  // namespace

PictureNames pictureNamesOf(std::string_view technique, size_t index) {
    std::string stem = portable(technique);
    // A name that was changed could meet another. No name keeps its '~', so a number after one sets it apart.
    if (stem != technique || stem + ".png" == referencePictureName || stem.ends_with(heatMapSuffix)) {
        stem += fmt::format("~{}", index + 1);
    }
    return {stem + ".png", fmt::format("{}{}.png", stem, heatMapSuffix)};
}

}  // namespace raygauge
