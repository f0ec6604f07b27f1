#pragma once

#include <optional>

#include "pack/shadows/sight.hpp"

namespace raygauge {

/// The maps of a directional light. The widest holds the whole scene, and each further one is a third as wide and
/// lies ahead of the camera. Their widths do not depend on the camera, and they move only in steps of many whole
/// texels. So edges do not crawl, and between steps nothing needs redrawing.
class Cascades {
public:
    /// Enough for the finest to span a room, however wide the scene.
    [[nodiscard]] static uint32_t countFor(const Box& scene);

    /// `origin` is the point of the scene's file that the box calls zero.
    Cascades(const glm::dvec3& direction, const Box& scene, const glm::dvec3& origin);

    [[nodiscard]] ShadowLens widest() const { return lens(center_, halfWidth_); }
    /// The cascade that is `steps` finer. There is none if it would not span the view even where the scene begins.
    [[nodiscard]] std::optional<ShadowLens> finer(uint32_t steps, const Sight& sight) const;

private:
    [[nodiscard]] ShadowLens lens(const glm::dvec2& center, double halfWidth) const;

    glm::dvec3 direction_;
    glm::dmat3 lightFromWorld_;
    Box scene_;
    glm::dvec3 origin_;
    // The rest is in the light's space, and measured from the file's origin, so that no pose shifts the texels.
    glm::dvec2 center_{0.0};
    double halfWidth_ = 0.0;
    double top_ = 0.0;
    double bottom_ = 0.0;
};

}  // namespace raygauge
