#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

namespace raygauge {

/// Seeded numbers that are the same on every platform, which the standard distributions do not promise.
class Random {
public:
    explicit Random(uint32_t seed);

    /// From 0 up to, but not including, 1.
    float next();
    float between(float low, float high) { return low + (high - low) * next(); }

private:
    uint32_t state_;
};

/// A number from 0 to 1 for each cell of a grid.
[[nodiscard]] float cellNoise(glm::ivec2 cell);

/// Smooth noise from 0 to 1, with features one unit wide and finer ones for each further octave.
/// It repeats every `period` units, a power of two.
[[nodiscard]] float fractalNoise(glm::vec2 point, int octaves, int period = 256);

}  // namespace raygauge
