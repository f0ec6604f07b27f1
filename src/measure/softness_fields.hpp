#pragma once

#include <vector>

#include "raygauge/scene.hpp"
#include "raygauge/value.hpp"

namespace raygauge {

/// As a run's settings have them.
[[nodiscard]] std::vector<Field> softnessFields(const Softness& softness);

}  // namespace raygauge
