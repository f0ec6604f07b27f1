#pragma once

#include <cstdint>
#include <vector>

namespace raygauge {

/// A tile of shader::blueNoiseSide texels a side, with two independent 16-bit fractions in each. Every fraction's range
/// is covered evenly, and texels that are near each other have values far apart.
[[nodiscard]] const std::vector<uint32_t>& blueNoise();

}  // namespace raygauge
