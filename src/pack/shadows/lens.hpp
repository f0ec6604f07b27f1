#pragma once

#include "pack/culling.hpp"

namespace raygauge {

/// What a shadow map looks at, whatever its size.
struct ShadowLens {
    glm::dvec3 position{0.0};  // the light's, or the middle of a cascade's near side
    glm::dvec3 direction{0.0};
    double halfWidth = 0.0;  // a cascade's in metres, and any other's as a slope
    double nearPlane = 0.0;
    double range = 0.0;
    bool orthographic = false;

    /// A perspective map sees a few texels more than it must, so that a filter at its edge stays inside it.
    [[nodiscard]] double halfWidthWithBorder(uint32_t size) const;
    [[nodiscard]] glm::mat4 clipFromWorld(uint32_t size) const;
    /// Around all that can cast a shadow in the map.
    [[nodiscard]] Frustum frustum(uint32_t size) const;

    bool operator==(const ShadowLens&) const = default;
};

/// The rotation into the space of a map that looks this way, along -Z.
[[nodiscard]] glm::dmat3 lensFromWorld(const glm::dvec3& direction);

}  // namespace raygauge
