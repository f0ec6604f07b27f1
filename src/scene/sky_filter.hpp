#pragma once

#include <cstdint>
#include <vector>

#include "raygauge/scene.hpp"

namespace raygauge {

/// Blurs a sky by summing over all of it, through a quadtree that is fine near the lobe's axis and coarse far from it.
/// Unlike importance sampling this cannot hit or miss a sun by chance, and it knows nothing of face edges.
class SkyFilter {
public:
    /// The faces' size must be a power of two.
    explicit SkyFilter(const CubeSky& sky);

    /// The sky under a GGX lobe seen head on. At roughness 1 that lobe is the cosine, which gives irradiance over pi.
    [[nodiscard]] CubeSky blur(float roughness, uint32_t size) const;

private:
    struct Cell {
        glm::vec4 sum{0.0F};        // radiance times solid angle, then the solid angle
        glm::vec3 direction{0.0F};  // its light's centre, so a sun stays in place however coarse the cell
    };

    struct Lobe {
        glm::vec3 axis{0.0F};
        float alpha = 1.0F;
        float coarseness = 0.0F;  // the widest cell, as a share of its angle from the axis
    };

    [[nodiscard]] glm::vec4 gather(const Lobe& lobe, size_t level, size_t first, size_t count) const;

    std::vector<std::vector<Cell>> levels_;  // from the six faces down; cell i splits into 4i to 4i + 3
};

/// The colour of a sky's pixel, with what a file may hold but light cannot (NaN, negative, infinite) made harmless.
[[nodiscard]] glm::vec3 physicalRadiance(const glm::vec4& pixel);

}  // namespace raygauge
