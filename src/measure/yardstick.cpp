#include "measure/yardstick.hpp"

#include <algorithm>
#include <cmath>

#include "measure/picture_names.hpp"
#include "measure/thumbnail.hpp"

namespace raygauge {
namespace {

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
    // The page shows three side by side, and the search for each takes several FLIPs.
    const Image thumbnail = thumbnailOf(reference, 480);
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
