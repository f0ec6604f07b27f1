#pragma once

#include <algorithm>

#include "raygauge/statistics.hpp"

namespace raygauge {

/// However short the time is, a trial gets this many.
inline constexpr uint32_t fewestFrames = 3;

[[nodiscard]] constexpr uint32_t roundCount(uint32_t frames) {
    return std::min(frames, maxRounds);
}

/// Timing deals the frames by this, and a ratio finds each round's samples again by it.
[[nodiscard]] constexpr uint32_t framesBefore(uint32_t round, uint32_t frames) {
    return frames * round / roundCount(frames);
}

[[nodiscard]] std::vector<std::vector<double>> splitIntoRounds(std::span<const double> samples);

/// Whether the samples can be paired, and `a`'s divided by `b`'s.
[[nodiscard]] bool timedTheSameFrames(const Timing& a, const Timing& b);

}  // namespace raygauge
