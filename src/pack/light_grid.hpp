#pragma once

#include <span>
#include <vector>

#include "shaders/layout.h"

namespace raygauge {

/// Appends one cell that covers all of space and lists `members`, which are ascending indices of lights.
shader::LightGrid appendLightList(std::vector<uint32_t>& words, std::span<const uint32_t> members);

/// Appends a grid whose cells list every member that reaches them. The members all have a range.
/// Cells are as fine as is useful, or as coarse as it takes to stay near `maxWords`.
shader::LightGrid appendLightGrid(std::vector<uint32_t>& words, std::span<const uint32_t> members,
                                  std::span<const shader::Light> lights, size_t maxWords);

}  // namespace raygauge
