#pragma once

#include "measure/reference.hpp"
#include "raygauge/compare.hpp"

namespace raygauge {

/// Gives each result its error by cause, with heat maps. `indices` are the results' places among the run's techniques.
///
/// A finished picture cannot be taken apart, since a mirror shows shadows. So for each effect the reference's technique
/// draws the view again, with the result's options for that effect and no others. That picture is graded against the
/// reference in which that effect alone is soft. Nothing but the effect differs between the two.
void addEffectErrors(const Bench& bench, const Workload& workload, const Reference& reference,
                     std::span<const size_t> indices, Comparison& comparison);

}  // namespace raygauge
