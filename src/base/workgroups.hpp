#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/vec2.hpp>

namespace raygauge {

[[nodiscard]] constexpr uint32_t divideUp(uint32_t count, uint32_t divisor) {
    return (count + divisor - 1) / divisor;
}

/// Enough to fill any GPU. A shader strides over what they do not cover.
inline constexpr uint32_t mostWorkgroups = 16'384;

/// For a list of jobs of unequal size, a row of workgroups for each. The total is bounded, so that one long job does
/// not give each of a thousand short ones a long row.
[[nodiscard]] inline glm::uvec2 groupsForJobs(size_t jobs, uint32_t mostItems, uint32_t groupSize) {
    const auto rows = static_cast<uint32_t>(std::clamp<size_t>(jobs, 1, mostWorkgroups));
    return {std::min(divideUp(mostItems, groupSize), mostWorkgroups / rows), rows};
}

}  // namespace raygauge
