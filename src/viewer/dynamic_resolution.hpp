#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace raygauge::viewer {

inline constexpr uint32_t maxStride = 16;

/// Picks the stride, which is one over the render scale, that keeps a moving view's frames within a time budget. Each
/// change needs a new renderer, so it takes several slow or fast frames in a row.
class DynamicResolution {
public:
    explicit DynamicResolution(bool software);

    /// A guess, for use before any frame has been timed.
    [[nodiscard]] uint32_t firstStride(const glm::uvec2& pictureSize) const;
    /// Takes the time of a frame drawn at this stride, and returns the stride for those to come.
    [[nodiscard]] uint32_t strideAfter(uint32_t stride, double frameMs);

private:
    bool software_;
    uint32_t timedStride_ = 0;
    std::vector<double> recentMs_;
};

}  // namespace raygauge::viewer
