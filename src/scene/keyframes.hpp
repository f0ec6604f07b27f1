#pragma once

#include <vector>

#include "raygauge/scene.hpp"

namespace raygauge {

// A channel's value at a time, by glTF's rules. It holds its first key before that, and its last key after.

[[nodiscard]] glm::dvec3 sampleVector(const Channel& channel, double seconds);
[[nodiscard]] glm::dquat sampleRotation(const Channel& channel, double seconds);
void sampleWeights(const Channel& channel, double seconds, std::vector<float>& weights);

}  // namespace raygauge
