#pragma once

#include <string>
#include <string_view>

namespace raygauge {

inline constexpr std::string_view referencePictureName = "reference.png";

struct PictureNames {
    std::string image;
    std::string heatMap;
};

/// The files for the technique at this index of a run. Those of different techniques differ on any file system.
[[nodiscard]] PictureNames pictureNamesOf(std::string_view technique, size_t index);

}  // namespace raygauge
