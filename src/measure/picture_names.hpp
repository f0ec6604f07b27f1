#pragma once

#include <string>
#include <string_view>

#include "raygauge/settings.hpp"

namespace raygauge {

inline constexpr std::string_view referencePictureName = "reference.png";

struct PictureNames {
    std::string image;
    std::string heatMap;
    std::string clip;

    [[nodiscard]] std::string heatMapOf(Effect effect) const;
};

/// The files for the technique at this index of a run. Those of different techniques differ on any file system.
[[nodiscard]] PictureNames pictureNamesOf(std::string_view technique, size_t index);

[[nodiscard]] std::string yardstickPictureName(double flip);

}  // namespace raygauge
