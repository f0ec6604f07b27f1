#pragma once

#include <algorithm>

#include "raygauge/statistics.hpp"

namespace raygauge {

[[nodiscard]] constexpr uint32_t roundCount(uint32_t frames) {
    return std::min(frames, maxRounds);
}

/// Timing deals the frames by this, and a ratio finds each round's samples again by it.
[[nodiscard]] constexpr uint32_t framesBefore(uint32_t round, uint32_t frames) {
    return frames * round / roundCount(frames);
}

}  // namespace raygauge
