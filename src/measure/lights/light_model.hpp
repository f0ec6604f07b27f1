#pragma once

#include <span>
#include <vector>

#include "measure/lights/light_samples.hpp"
#include "raygauge/measure.hpp"

namespace raygauge {

/// Predicts the FLIP error and the shadow rays of a scene under other ranges, intensities and falloffs, and finds
/// the best of them by gradient descent. All lights move together, so that neighbours make up for each other.
class LightModel {
public:
    LightModel(const Scene& scene, std::span<const Shot> shots, const Settings& settings, float exposure);

    /// Minimizes the error plus `penalty` times the share of the shadow rays that remain.
    [[nodiscard]] Lighting fit(FalloffCurve curve, double penalty) const;
    /// Every range times `share`, with the intensities that then come closest to the original.
    [[nodiscard]] Lighting shortened(const Falloff& falloff, float share) const;

private:
    Lighting authored_;
    LightSamples samples_;
};

}  // namespace raygauge
