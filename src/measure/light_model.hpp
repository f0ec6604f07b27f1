#pragma once

#include <array>
#include <optional>
#include <vector>

#include "raygauge/measure.hpp"

namespace raygauge {

/// Predicts what shortening each light saves and what it costs, from unshadowed light on points spread over all
/// surfaces. It knows no camera, so what it proposes holds for views that nobody checked.
class LightModel {
public:
    LightModel(const Pose& pose, float exposure);

    /// The ranges, intensities and curve that minimize squared lightness error plus `price` for each shadow ray.
    [[nodiscard]] Lighting fit(FalloffCurve curve, double price) const;
    /// Every range times `share`, with the intensities that then come closest to the original.
    [[nodiscard]] Lighting shortened(const Falloff& falloff, float share) const;

    static constexpr size_t shellCount = 64;

    /// The points that face a light, within a narrow band of distances from it.
    struct Shell {
        double points = 0.0;
        double sensitivity = 0.0;  ///< Their squared change in lightness for a unit change in attenuation, summed.
    };

    /// A point or spot light's surroundings.
    struct Profile {
        uint32_t light = 0;
        float reach = 0.0F;  ///< Its range, or the distance to the scene's far corner.
        std::array<Shell, shellCount> shells{};
    };

private:
    struct Choice {
        std::optional<float> range;
        double gain = 1.0;
        double error = 0.0;
        double rays = 0.0;
    };

    [[nodiscard]] Choice evaluate(const Profile& profile, const Falloff& falloff, std::optional<float> range) const;
    [[nodiscard]] Choice cheapest(const Profile& profile, const Falloff& falloff, double price) const;
    [[nodiscard]] Falloff bestPlateau(FalloffCurve curve, double price) const;
    [[nodiscard]] Lighting apply(const Falloff& falloff, const std::function<Choice(const Profile&)>& choose) const;

    Lighting authored_;
    std::vector<Profile> profiles_;
};

}  // namespace raygauge
