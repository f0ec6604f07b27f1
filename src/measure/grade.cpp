#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <numeric>

#include "raygauge/flip.hpp"
#include "raygauge/statistics.hpp"

namespace raygauge {
namespace {

std::optional<double> weightedMean(const ErrorMap& errors, const Raster<float>& weights) {
    const double total = mean(weights) * static_cast<double>(weights.pixels.size());
    if (total <= 0) return std::nullopt;
    return std::inner_product(errors.pixels.begin(), errors.pixels.end(), weights.pixels.begin(), 0.0) / total;
}

}  // namespace

double mean(const ErrorMap& errors) {
    return std::accumulate(errors.pixels.begin(), errors.pixels.end(), 0.0) / static_cast<double>(errors.pixels.size());
}

Image8 heatMap(const ErrorMap& errors) {
    // Lightness rises all the way, so the map also reads in grey.
    const std::array<glm::vec3, 6> ramp{
        {{0, 0, 0}, {36, 52, 160}, {190, 50, 110}, {245, 120, 40}, {252, 208, 60}, {255, 255, 255}}};
    Image8 map(errors.width, errors.height);
    std::ranges::transform(errors.pixels, map.pixels.begin(), [&](float error) {
        const float place = std::clamp(error, 0.0F, 1.0F) * static_cast<float>(ramp.size() - 1);
        const size_t stop = std::min(static_cast<size_t>(place), ramp.size() - 2);
        return glm::u8vec4(glm::mix(ramp[stop], ramp[stop + 1], place - static_cast<float>(stop)) + 0.5F, 255);
    });
    return map;
}

ImageGrader::ImageGrader(const Image& reference, float exposure)
    : exposure_(exposure),
      picture_(toneMap(reference, exposure)),
      flip_(picture_),
      reflectiveShare_(reference.width, reference.height) {
    std::ranges::transform(reference.pixels, reflectiveShare_.pixels.begin(),
                           [](const glm::vec4& pixel) { return pixel.a; });
}

GradedImage ImageGrader::grade(const Image& image) const {
    GradedImage graded{.picture = toneMap(image, exposure_)};
    graded.errors = flip_.errorOf(graded.picture);
    graded.error = {.mean = mean(graded.errors),
                    .p99 = percentile({graded.errors.pixels.begin(), graded.errors.pixels.end()}, 99),
                    .reflective = weightedMean(graded.errors, reflectiveShare_)};
    return graded;
}

}  // namespace raygauge
