#pragma once

#include "measure/tune/course.hpp"

// The search favours whatever was lucky in its few frames. So its winners are measured again, side by side.
namespace raygauge {

struct FinalsPlan {
    std::vector<Contender*> finalists;
    double overheadMs = 0.0;  ///< In each view: to set them all up, and for their untimed frames.
    double frameMs = 0.0;     ///< For one frame of each.
    double reserveMs = 0.0;   ///< To keep for the whole.
};

/// For each budget the leader, a safer one and the next better one; then points along the front, as time allows.
[[nodiscard]] FinalsPlan planFinals(const Course& course, const Standings& standings, const TuneOptions& options);

/// Replaces the finalists' times by those of fresh rounds that end near `deadlineMs`, and sets the `failure` of any
/// that cannot run now. Returns false, and changes no times, if it is interrupted.
bool runFinals(const Course& course, const FinalsPlan& plan, double deadlineMs);

}  // namespace raygauge
