#include "raygauge/flip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <span>

#include "base/angles.hpp"
#include "base/parallel.hpp"
#include "base/workgroups.hpp"
#include "measure/color_space.hpp"
#include "raygauge/error.hpp"

namespace raygauge {
namespace {

using Appearance = FlipReference::Appearance;
using Plane = Raster<float>;
using Row = std::vector<float>;
using Kernel = std::vector<float>;

/// Filters sum this many pixels of a row at a time, which the compiler keeps in vector registers.
constexpr uint32_t blockSize = 16;

/// Some rows of a picture in YyCxCz, without its scales and offset, which a normalized filter would carry through
/// unchanged. They are a whole number of blocks wide, and repeat the picture's border beyond it.
struct OpponentPlanes {
    Plane luminance;
    Plane redGreen;
    Plane blueYellow;
};

OpponentPlanes opponentPlanes(const Image8& picture, int64_t firstRow, uint32_t rows, const ColorSpace& space) {
    std::array<float, 256> linear{};
    for (size_t code = 0; code < linear.size(); ++code) {
        const float value = static_cast<float>(code) / 255;
        linear[code] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    }
    const uint32_t width = blockSize * divideUp(picture.width, blockSize);
    OpponentPlanes planes{{width, rows}, {width, rows}, {width, rows}};
    for (uint32_t y = 0; y < rows; ++y) {
        const auto row = static_cast<uint32_t>(std::clamp<int64_t>(firstRow + y, 0, picture.height - 1));
        for (uint32_t x = 0; x < width; ++x) {
            const glm::u8vec4 pixel = picture.at(std::min(x, picture.width - 1), row);
            const glm::vec3 xyz = space.xyzFromRgb * glm::vec3(linear[pixel.r], linear[pixel.g], linear[pixel.b]);
            planes.luminance.at(x, y) = xyz.y;
            planes.redGreen.at(x, y) = xyz.x - xyz.y;
            planes.blueYellow.at(x, y) = xyz.y - xyz.z;
        }
    }
    return planes;
}

/// Samples `shape` at whole pixels. The positive weights then sum to 1, and the negative ones to -1.
template <typename Shape>
Kernel makeKernel(float radius, Shape shape) {
    Kernel kernel;
    float positive = 0.0F;
    float negative = 0.0F;
    const auto reach = static_cast<int>(std::ceil(radius));
    for (int x = -reach; x <= reach; ++x) {
        kernel.push_back(shape(static_cast<float>(x)));
        positive += std::max(kernel.back(), 0.0F);
        negative += std::max(-kernel.back(), 0.0F);
    }
    for (float& weight : kernel) weight /= weight < 0 ? negative : positive;
    while (std::abs(kernel.front()) < 1e-8F) kernel = {kernel.begin() + 1, kernel.end() - 1};  // lost in rounding
    return kernel;
}

/// The paper's filters, each the product of a row kernel and a column kernel.
struct Filters {
    Kernel luminance, redGreen, blueYellowWide, blueYellowNarrow;
    float wideShare = 0.0F;  ///< Blue-yellow sensitivity is a sum of two Gaussians.
    Kernel blur, slope, curvature;

    explicit Filters(float pixelsPerDegree) {
        constexpr float wide = 0.04F;
        constexpr float narrow = 0.025F;
        const float radius = 3 * std::sqrt(wide / (2 * pi * pi)) * pixelsPerDegree;
        const auto sensitivity = [&](float spread) {
            return makeKernel(radius, [&](float x) {
                const float degrees = x / pixelsPerDegree;
                return std::exp(-pi * pi * degrees * degrees / spread);
            });
        };
        luminance = sensitivity(0.0047F);
        redGreen = sensitivity(0.0053F);
        blueYellowWide = sensitivity(wide);
        blueYellowNarrow = sensitivity(narrow);

        const auto volume = [](const Kernel& kernel, float amplitude, float spread) {
            const float centre = kernel[kernel.size() / 2];
            return amplitude * std::sqrt(pi / spread) / (centre * centre);
        };
        const float wideVolume = volume(blueYellowWide, 34.1F, wide);
        wideShare = wideVolume / (wideVolume + volume(blueYellowNarrow, 13.5F, narrow));

        constexpr float featureDegrees = 0.082F;
        const float sigma = featureDegrees / 2 * pixelsPerDegree;
        const auto gaussian = [&](float x) { return std::exp(-x * x / (2 * sigma * sigma)); };
        blur = makeKernel(3 * sigma, gaussian);
        slope = makeKernel(3 * sigma, [&](float x) { return -x * gaussian(x); });
        curvature = makeKernel(3 * sigma, [&](float x) { return (x * x / (sigma * sigma) - 1) * gaussian(x); });
    }

    [[nodiscard]] uint32_t reach() const {
        return static_cast<uint32_t>(std::max({blueYellowWide.size(), blur.size(), curvature.size()}) / 2);
    }
};

/// Sets each of `sums` to the kernel's sum over the values that lie `stride` apart, around the one at the same place.
void convolve(std::span<float> sums, const float* values, size_t stride, const Kernel& kernel) {
    for (size_t first = 0; first < sums.size(); first += blockSize) {
        std::array<float, blockSize> block{};
        const float* taps = values + first - kernel.size() / 2 * stride;
        for (size_t tap = 0; tap < kernel.size(); ++tap) {
#pragma GCC unroll 16
            for (size_t i = 0; i < blockSize; ++i) block[i] += kernel[tap] * taps[tap * stride + i];
        }
        std::ranges::copy(block, &sums[first]);
    }
}

/// One row of the filtered plane, which must have the kernel's reach of rows above and below it.
Row filterRow(const Plane& plane, uint32_t y, const Kernel& across, const Kernel& down) {
    const size_t reach = across.size() / 2;
    Row padded(plane.width + 2 * reach);
    const std::span inner = std::span(padded).subspan(reach, plane.width);
    convolve(inner, &plane.at(0, y), plane.width, down);
    std::fill_n(padded.begin(), reach, inner.front());
    std::fill_n(padded.rbegin(), reach, inner.back());

    Row filtered(plane.width);
    convolve(filtered, inner.data(), 1, across);
    return filtered;
}

std::vector<Appearance> observeRow(const OpponentPlanes& planes, uint32_t y, const Filters& filters,
                                   const ColorSpace& space) {
    const Row luminance = filterRow(planes.luminance, y, filters.luminance, filters.luminance);
    const Row redGreen = filterRow(planes.redGreen, y, filters.redGreen, filters.redGreen);
    const Row wide = filterRow(planes.blueYellow, y, filters.blueYellowWide, filters.blueYellowWide);
    const Row narrow = filterRow(planes.blueYellow, y, filters.blueYellowNarrow, filters.blueYellowNarrow);
    const Row edgeX = filterRow(planes.luminance, y, filters.slope, filters.blur);
    const Row edgeY = filterRow(planes.luminance, y, filters.blur, filters.slope);
    const Row pointX = filterRow(planes.luminance, y, filters.curvature, filters.blur);
    const Row pointY = filterRow(planes.luminance, y, filters.blur, filters.curvature);
    std::vector<Appearance> seen(luminance.size());
    for (size_t x = 0; x < seen.size(); ++x) {
        const float blueYellow = glm::mix(narrow[x], wide[x], filters.wideShare);
        const glm::vec3 xyz(luminance[x] + redGreen[x], luminance[x], luminance[x] - blueYellow);
        seen[x] = {.color = space.huntLab(glm::clamp(space.rgbFromXyz * xyz, 0.0F, 1.0F)),
                   .edge = glm::length(glm::vec2(edgeX[x], edgeY[x])),
                   .point = glm::length(glm::vec2(pointX[x], pointY[x]))};
    }
    return seen;
}

/// Calls visit(x, y, appearance) for every pixel. Each thread takes a band of rows that fits its cache.
template <typename Visit>
void observe(const Image8& picture, float pixelsPerDegree, Visit visit) {
    const ColorSpace space;
    const Filters filters(pixelsPerDegree);
    const uint32_t reach = filters.reach();
    const uint32_t bandHeight = 2 * reach + 4;
    parallelFor(divideUp(picture.height, bandHeight), [&](size_t band) {
        const uint32_t top = static_cast<uint32_t>(band) * bandHeight;
        const uint32_t rows = std::min(bandHeight, picture.height - top);
        const OpponentPlanes planes = opponentPlanes(picture, int64_t{top} - reach, rows + 2 * reach, space);
        for (uint32_t y = 0; y < rows; ++y) {
            const std::vector<Appearance> seen = observeRow(planes, reach + y, filters, space);
            for (uint32_t x = 0; x < picture.width; ++x) visit(x, top + y, seen[x]);
        }
    });
}

/// The HyAB distance, which suits large differences, compressed.
float colorDistance(const glm::vec3& a, const glm::vec3& b) {
    const glm::vec3 difference = a - b;
    return std::pow(std::abs(difference.x) + glm::length(glm::vec2(difference.y, difference.z)), 0.7F);
}

float perceivedError(const Appearance& a, const Appearance& b, float largestDistance) {
    // The first 40% of the distances take up 95% of the scale: large differences all look alike.
    constexpr float knee = 0.4F;
    constexpr float atKnee = 0.95F;
    const float distance = colorDistance(a.color, b.color) / largestDistance;
    const float color =
        distance < knee ? distance / knee * atKnee : glm::mix(atKnee, 1.0F, (distance - knee) / (1 - knee));
    const float features = std::max(std::abs(a.edge - b.edge), std::abs(a.point - b.point));
    return std::pow(color, 1 - std::sqrt(features / std::numbers::sqrt2_v<float>));
}

}  // namespace

FlipReference::FlipReference(const Image8& reference, float pixelsPerDegree)
    : pixelsPerDegree_(pixelsPerDegree), appearance_(reference.width, reference.height, {}) {
    if (reference.pixels.empty()) throw InputError("the reference picture is empty");
    if (std::isnan(pixelsPerDegree) || pixelsPerDegree < 20 || pixelsPerDegree > 1000) {
        throw InputError(fmt::format("pixels per degree is {}, but must be from 20 to 1000", pixelsPerDegree));
    }
    observe(reference, pixelsPerDegree,
            [&](uint32_t x, uint32_t y, const Appearance& seen) { appearance_.at(x, y) = seen; });
}

ErrorMap FlipReference::errorOf(const Image8& test) const {
    if (test.width != appearance_.width || test.height != appearance_.height) {
        throw InputError(fmt::format("the picture is {}x{}, but the reference is {}x{}", test.width, test.height,
                                     appearance_.width, appearance_.height));
    }
    const ColorSpace space;
    const float largestDistance = colorDistance(space.huntLab({0, 1, 0}), space.huntLab({0, 0, 1}));
    ErrorMap errors(test.width, test.height);
    observe(test, pixelsPerDegree_, [&](uint32_t x, uint32_t y, const Appearance& seen) {
        errors.at(x, y) = perceivedError(appearance_.at(x, y), seen, largestDistance);
    });
    return errors;
}

}  // namespace raygauge
