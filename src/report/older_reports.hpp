#pragma once

#include "raygauge/compare.hpp"

namespace raygauge {

/// Works out, for a report that 0.1.0 wrote, what later versions record and it did not.
void completeFirstVersion(Report& report);

}  // namespace raygauge
