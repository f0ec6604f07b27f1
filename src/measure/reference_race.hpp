#pragma once

#include "raygauge/bench.hpp"

namespace raygauge {

/// Whether the challenger draws this workload's soft reference sooner than the bench does. It tries both on a small
/// picture. One that fails loses, and a software driver is not tried against a GPU.
[[nodiscard]] bool drawsReferenceFaster(const Bench& challenger, const Bench& bench, const Workload& workload);

}  // namespace raygauge
