#pragma once

#include "raygauge/candidate.hpp"
#include "raygauge/measure.hpp"

namespace raygauge {

/// The picture that others are graded against, and how it was drawn.
struct Reference {
    ImageGrader grader;
    std::vector<Field> settings;
};

[[nodiscard]] Reference drawReference(const Bench& bench, const Workload& workload);

/// Whether a technique with these settings in effect is drawn just as the reference is.
[[nodiscard]] bool isReference(const Reference& reference, Technique preset, std::span<const Field> settings);

/// A warning for each override that asks for more than the reference has, since the surplus then counts as error.
[[nodiscard]] std::vector<std::string> overridesAboveReference(const Candidate& candidate, const Settings& settings);

/// The settings in effect, with the renderer's word for what was left to the device.
[[nodiscard]] std::vector<Field> settingsInEffect(Technique preset, const Settings& requested,
                                                  const RendererInfo& used);

}  // namespace raygauge
