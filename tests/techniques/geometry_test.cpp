// Light, shadow and mirror images of flat panels, against their closed form.
#include <glm/gtc/quaternion.hpp>

#include "scene/assemble.hpp"
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

class Geometry : public TechniqueTest {
protected:
    static testing::AssertionResult matches(const Rig& rig, const PanelWorld& world) {
        return shows(rig.render(mirroredFloorView()), mirroredFloorView(), world, toleranceOf(GetParam()));
    }

    /// Each kind of light alone, with the 10 m world scaled and moved. It is tilted too, so that coordinates round.
    static void checkLightsShadowsAndMirror(double scale, const glm::dvec3& position) {
        PanelWorld world = mirroredFloor();
        world.panels.push_back({.centre = {-1.1, 1.4, -1.7}, .albedo = {0.1, 0.3, 0.9}, .doubleSided = true});
        // This one stands on the floor, where too large an offset lets light leak under it.
        world.panels.push_back({.centre = {1.9, 0.7, -2},
                                .right = {0.3, 0, 1.5},
                                .up = {0, 0.7, 0},
                                .emission = {0, 0.2, 0},
                                .doubleSided = true});
        const std::vector<Lamp> lamps{bulb(),
                                      {{.type = LightType::Spot,
                                        .intensity = 90.0F,
                                        .range = 9.0F,
                                        .innerConeAngle = 0.3F,
                                        .outerConeAngle = 0.7F},
                                       {3.5, 4.5, -0.5},
                                       {0, 0, -2}},
                                      {{.type = LightType::Directional, .intensity = 2.0F}, {-1.0, 1.1, 0.3}}};
        world.lamps = lamps;

        Scene scene = world.scene();
        scene.nodes[0].transform = {position, glm::angleAxis(0.4, glm::normalize(glm::dvec3(1, 2, 3))),
                                    glm::dvec3(scale)};
        for (Light& light : scene.lights) {
            if (light.type != LightType::Directional) light.intensity *= static_cast<float>(scale * scale);
            if (light.range) *light.range *= static_cast<float>(scale);
        }
        Rig rig = rigFor(scene);
        const auto check = [&](const View& view) {
            View placed{view.camera, rig.pose.worldFromNode(0) * view.worldFromCamera};
            for (int axis = 0; axis < 3; ++axis) placed.worldFromCamera[axis] /= scale;
            placed.camera.nearPlane *= static_cast<float>(scale);
            if (auto* flat = std::get_if<Orthographic>(&placed.camera.projection))
                flat->halfHeight *= static_cast<float>(scale);
            return shows(rig.render(placed), view, world, toleranceOf(GetParam()));
        };
        EXPECT_TRUE(check(planView({0.03, 8, -1.02}, 3.5F))) << "all lights, from above";
        for (uint32_t lit = 0; lit < lamps.size(); ++lit) {
            for (uint32_t index = 0; index < lamps.size(); ++index) {
                Light light = scene.lights[index];
                if (index != lit) light.intensity = 0.0F;
                rig.pose.setLight(index, light);
            }
            world.lamps = {lamps[lit]};
            EXPECT_TRUE(check(mirroredFloorView())) << "light " << lit;
        }
    }
};

TEST_P(Geometry, LightsShadowsAndMirror) {
    checkLightsShadowsAndMirror(1.0, {0, 0, 0});
}

TEST_P(Geometry, TheSameOneCentimetreAcross) {
    checkLightsShadowsAndMirror(1e-3, {0, 0, 0});
}

TEST_P(Geometry, TheSameOneKilometreAcross) {
    checkLightsShadowsAndMirror(100.0, {0, 0, 0});
}

TEST_P(Geometry, TheSameTenKilometresAway) {
    checkLightsShadowsAndMirror(1.0, {6000, 4800, -6400});
}

TEST_P(Geometry, CutOutsAndBackFacesUnderEachAlphaTest) {
    PanelWorld world = mirroredFloor();
    world.lamps = {bulb()};
    world.panels.push_back(cutOutPanel());
    // The camera and the light see the back of this one, and the mirror its front.
    world.panels.push_back({.centre = {2, 1.2, -2}, .right = {-1, 0, 0}, .up = {0, 1, 0}, .emission = {0.9, 0, 0}});
    for (const AlphaTest mode : {AlphaTest::Exact, AlphaTest::Primary, AlphaTest::Off}) {
        Settings settings = testSettings;
        settings.alphaTest = world.alphaTest = mode;
        EXPECT_TRUE(matches(rigFor(world.scene(), settings), world)) << "mode " << static_cast<int>(mode);
    }
}

TEST_P(Geometry, InstancesNegativeScalesAndVertexColours) {
    PanelWorld world = mirroredFloor();
    world.lamps = {bulb()};
    const size_t first = world.panels.size();
    const std::vector<glm::dvec3> scales{{1, 1, 1}, {-1, 1, 0.5}, {0.5, -1, 1}, {-0.7, 2, -1}, {-1, 1, 1}};
    for (size_t index = 0; index < scales.size(); ++index) {
        // Mirrored in Y, a panel faces down.
        world.panels.push_back({.centre = {1.7 * static_cast<double>(index) - 3.4, 1.1, -2},
                                .right = {0.7 * std::copysign(scales[index].x, scales[index].y), 0, 0},
                                .up = {0, 0, -std::abs(scales[index].z)},
                                .albedo = {0.4, 0.2, 0.8}});
    }
    Scene scene = world.scene();
    for (size_t index = 0; index < scales.size(); ++index) {
        Node& node = scene.nodes[PanelWorld::panelNode(first + index)];
        node.mesh = first;
        node.transform.scale = scales[index];
        node.movable = index % 2 == 1;  // these cannot be merged into the still geometry
    }
    scene.materials[first].baseColor = {0.4F, 1.0F, 0.8F, 1.0F};
    scene.meshes[first].primitives[0].colors.assign(4, {1.0F, 0.2F, 1.0F, 1.0F});
    EXPECT_TRUE(matches(rigFor(scene), world));
}

/// Hands a panel's place over to a new joint, which it returns.
uint32_t skinPanel(Scene& scene, size_t panel) {
    const uint32_t joint =
        add(scene.nodes, {.transform = scene.nodes[PanelWorld::panelNode(panel)].transform, .movable = true});
    scene.nodes[PanelWorld::panelNode(panel)].skin = add(scene.skins, {{0, joint}, {glm::mat4(1.0F), glm::mat4(1.0F)}});
    scene.meshes[panel].primitives[0].influences = {std::vector<JointWeights>(4, {{1, 0, 0, 0}, {1, 0, 0, 0}})};
    return joint;
}

/// Makes a panel move by this much in the first second.
void morphPanel(Scene& scene, size_t panel, const glm::vec3& shift) {
    scene.meshes[panel].primitives[0].targets = {{.positions = std::vector(4, shift)}};
    scene.animations = {{.channels = {{.node = PanelWorld::panelNode(panel),
                                       .property = AnimatedProperty::Weights,
                                       .times = {0, 1},
                                       .values = {0, 1}}}}};
}

TEST_P(Geometry, WhatMovesChangesShadowsAndMirrorsInTheSameFrame) {
    constexpr size_t rigid = 2;
    constexpr size_t skinned = 3;
    constexpr size_t morphed = 4;
    constexpr glm::dvec3 shift{0.4, 0.5, -1.6};
    PanelWorld world = mirroredFloor();
    world.lamps = {bulb()};
    for (const double x : {-2.9, -0.4, 2.1})
        world.panels.push_back({.centre = {x, 1.0, -1.2}, .right = {0.8, 0, 0}, .albedo = {0.1, 0.2, 0.9}});
    Scene scene = world.scene();
    scene.nodes[PanelWorld::panelNode(rigid)].movable = true;
    scene.nodes[world.lampNode(0)].movable = true;
    const uint32_t joint = skinPanel(scene, skinned);
    morphPanel(scene, morphed, shift);

    Rig rig = rigFor(scene);
    const auto nextFrameMatches = [&] {
        rig.drawFrame(mirroredFloorView());
        const Image image = rig.renderer->image();
        rig.drawFrame(mirroredFloorView(), {.redrawMaps = true});
        if (rig.renderer->image().pixels != image.pixels) return testing::AssertionFailure() << "a map was stale";
        return shows(image, mirroredFloorView(), world, toleranceOf(GetParam()));
    };
    EXPECT_TRUE(matches(rig, world));
    rig.pose.place(PanelWorld::panelNode(rigid), {world.panels[rigid].centre += shift});
    EXPECT_TRUE(nextFrameMatches()) << "a node moved";
    rig.pose.place(joint, {world.panels[skinned].centre += shift});
    EXPECT_TRUE(nextFrameMatches()) << "a joint moved";
    rig.pose.setTime(1.0);
    world.panels[morphed].centre += shift;
    EXPECT_TRUE(nextFrameMatches()) << "a morph weight changed";
    rig.pose.place(world.lampNode(0), {world.lamps[0].position = {2.2, 3.7, -3.1}});
    EXPECT_TRUE(nextFrameMatches()) << "the light moved";
    EXPECT_TRUE(nextFrameMatches()) << "nothing moved";
}

TEST_P(Geometry, SamplesMeasureHowMuchOfAPixelAnEdgeCovers) {
    constexpr double slope = 0.11;
    const glm::dvec3 along = glm::normalize(glm::dvec3(1, 0, -slope));
    const glm::dvec3 across = glm::cross({0, 1, 0}, along);
    const PanelWorld world{
        .panels = {{.centre = 50.0 * across, .right = 50.0 * along, .up = 50.0 * across, .emission = {1, 1, 1}}}};
    Settings settings = testSettings;
    settings.samples = 64;
    const Rig rig = rigFor(world.scene(), settings);
    const View view = planView({0, 1, 0}, static_cast<float>(settings.height) / 2);  // a metre to the pixel
    const auto coverage = [](const Ray& ray) {
        return glm::dvec3(glm::clamp(0.5 - ray.origin.z - slope * ray.origin.x, 0.0, 1.0));
    };
    const Image image = rig.render(view);
    EXPECT_TRUE(shows(image, view, coverage, {.absolute = 0.06}));
    EXPECT_TRUE(rig.render(view).pixels == image.pixels);
}

FOR_ALL_TECHNIQUES(Geometry);

}  // namespace
}  // namespace raygauge::test
