#include "viewer/display.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/common.hpp>

namespace raygauge::viewer {
namespace {

/// A quantile of each pixel's largest channel, estimated from about 10,000 pixels.
float quantile(const Image& image, float fraction) {
    const size_t step = image.pixels.size() / 10'000 | 1;
    std::vector<float> levels;
    for (size_t i = 0; i < image.pixels.size(); i += step) {
        const glm::vec4& pixel = image.pixels[i];
        levels.push_back(std::max({0.0F, pixel.r, pixel.g, pixel.b}));
    }
    const auto wanted = levels.begin() + static_cast<ptrdiff_t>(fraction * static_cast<float>(levels.size() - 1));
    std::ranges::nth_element(levels, wanted);
    return *wanted;
}

}  // namespace

glm::vec3 heatColor(float level) {
    static constexpr std::array<glm::vec3, 5> stops{
        {{0.05F, 0.05F, 0.2F}, {0.4F, 0.15F, 0.6F}, {0.85F, 0.25F, 0.35F}, {1.0F, 0.62F, 0.15F}, {1.0F, 1.0F, 0.75F}}};
    const float place = std::clamp(level, 0.0F, 1.0F) * (stops.size() - 1);
    const size_t below = std::min(static_cast<size_t>(place), stops.size() - 2);
    const glm::vec3 perceived = glm::mix(stops[below], stops[below + 1], place - static_cast<float>(below));
    return perceived * perceived;
}

std::optional<uint32_t> applyHeatMap(Picture& picture) {
    std::vector<Image*> counts;
    uint32_t top = 4;
    for (size_t side = 0; side < picture.sides.size(); ++side) {
        const DebugView view = picture.job.params.debugViewOf(side);
        if (view != DebugView::LightsInRange && view != DebugView::ShadowRays && view != DebugView::BvhSteps) continue;
        counts.push_back(&picture.sides[side]);
        top = std::max(top, std::bit_ceil(static_cast<uint32_t>(std::lround(quantile(picture.sides[side], 0.98F)))));
    }
    for (Image* image : counts) {
        for (glm::vec4& pixel : image->pixels) pixel = glm::vec4(heatColor(pixel.r / static_cast<float>(top)), 0.0F);
    }
    return counts.empty() ? std::nullopt : std::optional(top);
}

float exposureOf(const Picture& picture, size_t side, float exposure) {
    const DebugView view = picture.job.params.debugViewOf(side);
    return view == DebugView::None || view == DebugView::CubeFaces ? exposure : 0.0F;
}

std::optional<float> meteredExposure(const Image& image) {
    const float white = quantile(image, 0.95F);
    return std::isnormal(white) ? std::optional(std::log2(0.9F / white)) : std::nullopt;
}

Image8 screenshot(const Picture& picture, float exposure, float divider) {
    Image8 shot = toneMap(picture.sides[0], exposureOf(picture, 0, exposure));
    if (picture.sides.size() == 1) return shot;
    const Image8 right = toneMap(picture.sides[1], exposureOf(picture, 1, exposure));
    const auto firstColumn = static_cast<uint32_t>(divider * static_cast<float>(shot.width));
    for (uint32_t y = 0; y < shot.height; ++y) {
        for (uint32_t x = firstColumn; x < shot.width; ++x) shot.at(x, y) = right.at(x, y);
    }
    return shot;
}

}  // namespace raygauge::viewer
