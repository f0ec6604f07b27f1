#pragma once

#include <span>
#include <string>
#include <vector>

#include "raygauge/compare.hpp"

// Measuring from several places, and finding places to measure from.
namespace raygauge {

/// An upright perspective camera that is no part of the scene.
struct NamedView {
    std::string name;
    glm::dvec3 eye{0.0};
    glm::dvec3 target{0.0};
    double fov = 60.0;  ///< Vertical, in degrees.

    /// For a scene of these bounds, which decide the near plane.
    [[nodiscard]] View view(const Bounds& bounds) const;
};

struct NamedShot {
    std::string name;
    Shot shot;
};

inline constexpr size_t automaticViewCount = 4;

/// Varied places where a player could stand and see something, indoors if there is an indoors. A scene without such
/// places is seen from around it. They depend on the scene's surfaces alone, and are named auto-1, auto-2 and so on.
[[nodiscard]] std::vector<NamedView> automaticViews(const Scene& scene);

/// What would make a measurement of these shots mislead: a picture that is mostly sky, or an invented camera or sun.
[[nodiscard]] std::vector<std::string> viewWarnings(const Workload& workload, std::span<const NamedShot> shots);

/// `compare` from each shot, in place of the workload's. A result has the times of its slowest view, the mean of the
/// errors, the most rays and memory that any view takes, and the pictures of the first.
[[nodiscard]] Comparison compareViews(const Bench& bench, const Workload& workload, std::span<const NamedShot> shots,
                                      const CompareOptions& options = {});

}  // namespace raygauge
