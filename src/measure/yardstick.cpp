#include "measure/yardstick.hpp"

#include <algorithm>
#include <cmath>

#include "measure/picture_names.hpp"

namespace raygauge {
namespace {

/// The page shows three side by side, and the search for each takes several FLIPs.
Image thumbnailOf(const Image& image) {
    constexpr uint32_t longestSide = 480;
    const uint32_t factor = (std::max(image.width, image.height) + longestSide - 1) / longestSide;
    const glm::uvec2 block(std::min(factor, image.width), std::min(factor, image.height));
    Image small(image.width / block.x, image.height / block.y);
    for (uint32_t y = 0; y < small.height * block.y; ++y) {
        for (uint32_t x = 0; x < small.width * block.x; ++x)
            small.at(x / block.x, y / block.y) += image.at(x, y) / static_cast<float>(block.x * block.y);
    }
    return small;
}

Image8 striped(Image8 picture, const Image8& other) {
    constexpr uint32_t stripes = 4;
    for (uint32_t y = 0; y < picture.height; ++y) {
        for (uint32_t x = 0; x < picture.width; ++x) {
            if (x * stripes / picture.width % 2 == 1) picture.at(x, y) = other.at(x, y);
        }
    }
    return picture;
}

}  // namespace

void addYardstick(const Image& reference, float exposure, Comparison& comparison) {
    constexpr double tolerance = 0.03;
    constexpr int mostSteps = 8;
    constexpr double flipExponent = 0.7;  // FLIP grows as this power of a small difference in colour
    const Image thumbnail = thumbnailOf(reference);
    const Image8 picture = toneMap(thumbnail, exposure);
    const FlipReference flip(picture);

    for (const double wanted : yardstickErrors) {
        double stops = 4 * std::pow(wanted, 1 / flipExponent);
        for (int step = 0; step < mostSteps; ++step) {
            const Image8 darker = toneMap(thumbnail, exposure - static_cast<float>(stops));
            const double error = mean(flip.errorOf(darker));
            if (std::abs(error / wanted - 1) < tolerance) {
                const YardstickMark mark{wanted, 1 - std::exp2(-stops), yardstickPictureName(wanted)};
                comparison.pictures[mark.image] = striped(picture, darker);
                comparison.report.yardstick.push_back(mark);
                break;
            }
            stops *= std::min(std::pow(wanted / error, 1 / flipExponent), 4.0);
        }
    }
}

}  // namespace raygauge
