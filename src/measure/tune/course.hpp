#pragma once

#include "measure/tune/standings.hpp"

namespace raygauge {

/// What every contender is put through: a workload, its views and their references.
struct Course {
    const Bench& bench;
    const Workload& workload;
    std::vector<NamedShot> shots;
    std::vector<ImageGrader> graders;

    [[nodiscard]] Trial trial(const Candidate& candidate, size_t view) const {
        Trial made{candidate.name, candidate.preset, workload};
        made.workload.settings = candidate.applyTo(workload.settings);
        made.workload.shot = shots[view].shot;
        return made;
    }

    /// Grades the contender's image of this view, and keeps the pictures of the first view.
    [[nodiscard]] ImageError grade(Contender& contender, size_t view, const Image& image) const {
        GradedImage graded = graders[view].grade(image);
        if (view == 0) {
            contender.picture = std::move(graded.picture);
            contender.heatMap = heatMap(graded.errors);
        }
        return graded.error;
    }
};

}  // namespace raygauge
