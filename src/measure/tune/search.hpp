#pragma once

#include "measure/tune/course.hpp"

namespace raygauge {

/// Tries techniques until only the time for the final rounds is left before `deadlineMs`, or nothing is left to try.
/// Unless it is interrupted, or the device can run none, it completes at least one contender, however long that takes.
void search(const Course& course, const Space& space, const TuneOptions& options, double deadlineMs,
            Standings& standings);

}  // namespace raygauge
