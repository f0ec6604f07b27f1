#include "viewer/dynamic_resolution.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace raygauge::viewer {
namespace {

constexpr double gpuBudgetMs = 40.0;
constexpr double softwareBudgetMs = 200.0;
constexpr uint32_t softwarePixels = 20'000;
constexpr size_t framesToLower = 3;
constexpr size_t framesToRaise = 20;
constexpr double headroom = 1.5;  // keeps a view near the budget from going back and forth

}  // namespace

DynamicResolution::DynamicResolution(bool software) : software_(software) {}

uint32_t DynamicResolution::firstStride(const glm::uvec2& pictureSize) const {
    uint32_t stride = 1;
    while (software_ && stride < maxStride && pictureSize.x * pictureSize.y > softwarePixels * stride * stride)
        stride *= 2;
    return stride;
}

uint32_t DynamicResolution::strideAfter(uint32_t stride, double frameMs) {
    if (std::exchange(timedStride_, stride) != stride) recentMs_.clear();
    if (recentMs_.size() == framesToRaise) recentMs_.erase(recentMs_.begin());
    recentMs_.push_back(frameMs);
    if (recentMs_.size() < framesToLower) return stride;

    const double budgetMs = software_ ? softwareBudgetMs : gpuBudgetMs;
    if (recentMs_.size() == framesToRaise && 4 * headroom * std::ranges::max(recentMs_) < budgetMs)
        return std::max(stride / 2, 1U);
    const double ms = std::ranges::min(std::span(recentMs_).last(framesToLower));
    uint32_t factor = 1;
    while (ms > budgetMs * factor * factor && stride * factor < maxStride) factor *= 2;
    return stride * factor;
}

}  // namespace raygauge::viewer
