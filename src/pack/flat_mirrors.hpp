#pragma once

#include "pack/culling.hpp"
#include "raygauge/settings.hpp"
#include "shaders/probe_layout.h"

namespace raygauge {

/// The camera's mirror image in a plane, and the part of its picture that the mirrors in that plane can show.
struct MirrorView {
    glm::vec4 plane;
    shader::Frame frame;  // its near plane is the mirror's
    Frustum frustum;
    glm::uvec2 first;  // pixels
    glm::uvec2 end;
};

/// Finds the flat parts of a scene's mirrors and glass.
class FlatMirrors {
public:
    /// The state must outlive this.
    FlatMirrors(const SceneState& state, const Settings& settings);

    /// The most views that any frame can have.
    [[nodiscard]] uint32_t mostViews() const;
    /// One for each plane that the camera sees mirrors in, for those that are largest on screen.
    [[nodiscard]] std::vector<MirrorView> viewsFrom(const shader::Frame& camera) const;

private:
    // In its mesh's space.
    struct Facet {
        glm::vec4 plane;
        Box bounds;
        Range instances;
        bool doubleSided = false;
    };

    void addFacetsOf(const PackedObject& object);

    const SceneState& state_;
    std::vector<Facet> facets_;
};

}  // namespace raygauge
