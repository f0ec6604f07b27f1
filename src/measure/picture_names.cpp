#include "measure/picture_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "raygauge/names.hpp"

namespace raygauge {
namespace {

constexpr std::string_view heatMapSuffix = "-flip";
constexpr std::string_view clipSuffix = "-clip";
constexpr std::string_view yardstickPrefix = "yardstick-";
constexpr size_t longestStem = 110;  // some file systems end at 143 bytes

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

bool isReserved(const std::string& stem) {
    const auto namesHeatMap = [&](Effect effect) {
        return stem.ends_with(fmt::format("{}-{}", heatMapSuffix, word(effect)));
    };
    return stem + ".png" == referencePictureName || stem.starts_with(yardstickPrefix) ||
           stem.ends_with(heatMapSuffix) || stem.ends_with(clipSuffix) || std::ranges::any_of(allEffects, namesHeatMap);
}

}  // namespace

std::string PictureNames::heatMapOf(Effect effect) const {
    return fmt::format("{}-{}.png", heatMap.substr(0, heatMap.rfind('.')), word(effect));
}

std::string yardstickPictureName(double flip) {
    return fmt::format("{}{}.png", yardstickPrefix, flip);
}

PictureNames pictureNamesOf(std::string_view technique, size_t index) {
    std::string stem = portable(technique);
    // A name that was changed could meet another. No name keeps its '~', so a number after one sets it apart.
    if (stem != technique || isReserved(stem)) {
        stem += fmt::format("~{}", index + 1);
    }
    return {stem + ".png", fmt::format("{}{}.png", stem, heatMapSuffix), fmt::format("{}{}.png", stem, clipSuffix)};
}

}  // namespace raygauge
