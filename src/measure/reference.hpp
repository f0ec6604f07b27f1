#pragma once

#include "raygauge/candidate.hpp"
#include "raygauge/measure.hpp"
#include "raygauge/reference.hpp"

namespace raygauge {

/// The picture that others are graded against, and how it was drawn.
struct Reference : ReferencePicture {
    ImageGrader grader;
};

/// Tells the run how it came out, and warns if it has not converged.
[[nodiscard]] Reference drawReference(const Bench& bench, const Workload& workload, Run& run);

/// What this kind of reference is drawn with.
[[nodiscard]] Settings referenceSettings(Settings settings, ReferenceKind kind);

/// What traces the soft reference, unless ReferenceOptions::tracer says.
[[nodiscard]] Backend softTracer(const Bench& bench);

/// The one that was asked for, else the scene's.
[[nodiscard]] float exposureOf(const Workload& workload);

/// Whether a technique with these settings in effect is drawn just as the reference is.
[[nodiscard]] bool isReference(const Reference& reference, Technique preset, std::span<const Field> settings);

/// A warning for each override that asks for more than the reference has, since the surplus then counts as error.
[[nodiscard]] std::vector<std::string> overridesAboveReference(const Candidate& candidate, const Workload& workload);

/// The settings in effect, with the renderer's word for what was left to the device.
[[nodiscard]] std::vector<Field> settingsInEffect(Technique preset, const Settings& requested,
                                                  const RendererInfo& used);

}  // namespace raygauge
