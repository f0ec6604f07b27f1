#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "raygauge/measure.hpp"

namespace raygauge {

struct FitOptions {
    double maxFlip = 0.05;  ///< Of the mean over the shots, against the scene as authored.
    std::vector<Shot> shots;
    std::vector<Shot> otherShots;  ///< Not fitted to: they only show how well the fit holds elsewhere.
    Settings settings;
    std::optional<float> exposure;  ///< In place of the authored scene's.
    std::vector<FalloffCurve> curves{FalloffCurve::Gltf, FalloffCurve::Plateau, FalloffCurve::PlateauSmooth};
};

/// A lighting, and its means over the shots, rendered with referenceTechnique.
struct FittedLighting {
    Lighting lighting;
    uint64_t shadowRays = 0;
    double gpuMs = 0.0;
    double flip = 0.0;
    std::optional<double> otherFlip;  ///< The worst of FitOptions::otherShots.
    bool withinLimit = true;          ///< A curve may be too unlike the authored one at any range.
    Image8 picture;                   ///< Of the first shot.
    /// For a plateau: the error in a program that does not know it, and applies glTF's falloff to these lights.
    std::optional<double> flipAsGltf;
};

struct LightFit {
    DeviceInfo device;
    float exposure = 0.0F;
    double maxFlip = 0.0;
    FittedLighting authored;
    std::vector<FittedLighting> fits;  ///< One for each curve, unless interrupted.

    /// The one with the fewest shadow rays within the limit, or null.
    [[nodiscard]] const FittedLighting* best() const;
};

/// Shortens each light as far as the limit allows. Throws InputError for a scene without point or spot lights.
[[nodiscard]] LightFit fitLights(const Bench& bench, const Scene& scene, const FitOptions& options);

}  // namespace raygauge
