#pragma once

#include <optional>
#include <vector>

#include "raygauge/settings.hpp"
#include "tests/panel_world/picture_check.hpp"

namespace raygauge::test {

/// A rectangle: a Lambert surface or a perfect mirror. It faces the side from which `right` and `up` point that way.
struct Panel {
    glm::dvec3 centre{0.0};
    glm::dvec3 right{1.0, 0.0, 0.0};
    glm::dvec3 up{0.0, 0.0, -1.0};
    glm::dvec3 albedo{0.5};
    glm::dvec3 emission{0.0};
    bool mirror = false;
    bool doubleSided = false;
    bool cutOut = false;   ///< Its top right and bottom left quarters are masked away.
    double opacity = 1.0;  ///< Below 1, it is blended.
};

struct Lamp {
    Light light;
    glm::dvec3 position{0.0};
    glm::dvec3 target{0.0};
};

/// A world so simple that its picture has a closed form, worked out here in double precision.
struct PanelWorld {
    std::vector<Panel> panels;
    std::vector<Lamp> lamps;
    glm::dvec3 sky{0.0};
    double skySlope = 0.0;  ///< Red grows towards +X, green towards +Y and blue towards +Z. scene() leaves it out.
    AlphaTest alphaTest = AlphaTest::Exact;
    bool shadows = true;
    bool mirrorsShowScene = true;  ///< Or else the sky.

    [[nodiscard]] glm::dvec3 skyTowards(const glm::dvec3& direction) const {
        return sky * (1.0 + skySlope * direction);
    }
    [[nodiscard]] glm::dvec3 operator()(const Ray& ray) const;

    /// Node 0 is the root. Then come the panels, each with the mesh and material of its own index, and the lamps.
    [[nodiscard]] Scene scene() const;
    [[nodiscard]] static uint32_t panelNode(size_t panel) { return static_cast<uint32_t>(1 + panel); }
    [[nodiscard]] uint32_t lampNode(size_t lamp) const { return panelNode(panels.size() + lamp); }
};

/// The world says which pixels show a mirror, so a picture cannot claim their allowance for itself.
[[nodiscard]] testing::AssertionResult shows(const Image& image, const View& view, const PanelWorld& world,
                                             const Tolerance& tolerance);

/// A floor 10 m square with a mirror along its far edge, under a dim sky.
[[nodiscard]] PanelWorld mirroredFloor();

/// A point light over that floor.
[[nodiscard]] Lamp bulb();

/// Hangs between the two.
[[nodiscard]] Panel cutOutPanel();

/// All three together.
[[nodiscard]] PanelWorld cutOutOverFloor();

/// Sees that floor and, in the mirror, sees it again.
[[nodiscard]] View mirroredFloorView();

}  // namespace raygauge::test
