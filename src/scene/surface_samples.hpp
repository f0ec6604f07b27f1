#pragma once

#include <cstdint>
#include <vector>

#include "raygauge/pose.hpp"

namespace raygauge {

struct SurfaceSample {
    glm::dvec3 position{0.0};
    glm::dvec3 normal{0.0};
    uint32_t material = 0;
};

enum class SurfaceWeight : uint8_t {
    Area,
    Detail,  ///< The root of each triangle's area, so that a vast ground plane does not drown what stands on it.
};

/// Seeded, independent points on everything drawn, in world space. None if nothing has an area.
[[nodiscard]] std::vector<SurfaceSample> sampleSurfaces(const Pose& pose, SurfaceWeight weight, size_t count,
                                                        uint32_t seed);

}  // namespace raygauge
