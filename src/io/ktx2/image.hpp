#pragma once

#include <memory>
#include <string>

#include "scene/compressed_image.hpp"

namespace raygauge::ktx2 {

struct DecodedImage {
    Image8 pixels;  ///< Of the largest level, for whatever reads texels on the CPU.
    std::shared_ptr<const CompressedImage> compressed;
};

/// Throws InputError for a file with a fault in any of its levels.
[[nodiscard]] DecodedImage decodeImage(std::string file, bool isNormalMap);

}  // namespace raygauge::ktx2
