#pragma once

#include "raygauge/view.hpp"

namespace raygauge {

/// A hash of all in the scene that can change a picture, so of its files' content, and not of their names or dates.
[[nodiscard]] uint64_t digestOf(const Scene& scene);
[[nodiscard]] uint64_t digestOf(const View& view);

}  // namespace raygauge
