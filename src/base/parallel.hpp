#pragma once

#include <cstddef>
#include <functional>

namespace raygauge {

/// Calls body(0) to body(count - 1) on all cores. The first exception stops the rest and is rethrown here.
void parallelFor(size_t count, const std::function<void(size_t)>& body);

}  // namespace raygauge
