#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "raygauge/view.hpp"

namespace raygauge {

/// Where a scene's point and spot lights land, shadows included, on a sample of its surfaces. It sorts the points
/// around each light into shells by distance, so that any falloff and range is one number for each shell.
struct LightSamples {
    static constexpr uint32_t shellsPerLight = 64;

    struct Lamp {
        uint32_t light = 0;
        float reach = 0.0F;  ///< Its range, or the distance to the scene's far corner.

        /// Shells are thinner near the light, where the falloff is steep.
        [[nodiscard]] float radius(float shell) const {
            return reach * shell * shell / (shellsPerLight * shellsPerLight);
        }
    };

    struct Shell {
        float rays = 0.0F;         ///< Its share of all shadow rays.
        float sensitivity = 0.0F;  ///< The sum of its contributions' squared effects.
    };

    /// Light that gets to a point.
    struct Contribution {
        uint32_t shell = 0;
        glm::vec3 effect{0.0F};  ///< The change in its displayed CIELAB colour for a unit change in attenuation.
    };

    std::vector<Lamp> lamps;
    std::vector<Shell> shells;  ///< Lamp by lamp.
    std::vector<std::vector<Contribution>> points;
};

/// Samples what the views see, at this width over height, and also other places, so that a fit holds from elsewhere.
[[nodiscard]] LightSamples sampleLights(const Pose& pose, std::span<const View> views, double aspect, float exposure);

}  // namespace raygauge
