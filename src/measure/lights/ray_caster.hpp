#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "scene/surface_samples.hpp"

struct RTCSceneTy;

namespace raygauge {

/// Rays against a pose, on the CPU. It reads no texture, so a cut-out is solid. The pose must outlive it.
class RayCaster {
public:
    /// What becomes of thin glass and BLEND surfaces.
    enum class SeeThrough : uint8_t { Absent, Solid };

    explicit RayCaster(const Pose& pose, SeeThrough seeThrough = SeeThrough::Absent);

    /// The first visible surface, with its normal towards the eye. `direction` has unit length.
    [[nodiscard]] std::optional<SurfaceSample> look(glm::dvec3 eye, const glm::dvec3& direction) const;
    /// Whether anything lies within `distance` of a point on a surface.
    [[nodiscard]] bool blocked(const glm::dvec3& point, const glm::dvec3& direction, double distance) const;

private:
    struct Instance {
        glm::dmat3 worldFromNormal;
        uint32_t material;
    };

    [[nodiscard]] std::optional<SurfaceSample> cast(const glm::dvec3& from, const glm::dvec3& direction,
                                                    double distance) const;

    const Scene* scene_;
    glm::dvec3 origin_;
    double margin_;
    std::vector<Instance> instances_;
    std::shared_ptr<RTCSceneTy> world_;
};

}  // namespace raygauge
