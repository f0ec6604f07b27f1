#include <cmath>
#include <numbers>

#include "scene/assemble.hpp"
#include "scene/noise.hpp"
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

using ManyLights = TechniqueTest;

glm::dvec3 aboveTheFloor(Random& random) {
    return {random.between(-5.0F, 5.0F), random.between(0.3F, 2.5F), random.between(-4.8F, 3.0F)};
}

/// Small, large and endless lights of every kind.
PanelWorld crowdOfLights() {
    PanelWorld world = mirroredFloor();
    world.panels.push_back({.centre = {0.5, 0.8, -2}, .doubleSided = true});
    Random random(4);
    for (int index = 0; index < 24; ++index) {
        Light light{.type = index % 4 == 3 ? LightType::Spot : LightType::Point,
                    .color = {random.next(), random.next(), random.next()}};
        if (index % 11 != 0) light.range = index % 5 == 0 ? 9.0F : random.between(1.0F, 3.5F);
        world.lamps.push_back({light, aboveTheFloor(random), {0, 0, -2}});
    }
    world.lamps.push_back({{.type = LightType::Directional, .intensity = 0.2F}, {1, 2, 1}});
    return world;
}

TEST_P(ManyLights, CullingChangesNoPixel) {
    PanelWorld world = crowdOfLights();
    Scene scene = world.scene();
    std::vector<size_t> moving;
    Random random(5);
    for (size_t lamp = 0; lamp < world.lamps.size(); lamp += 5) {
        moving.push_back(lamp);
        scene.nodes[world.lampNode(lamp)].movable = true;
        world.lamps[lamp].position = aboveTheFloor(random);
    }
    world.lamps[1].light.range = 6.0F;

    std::vector<Image> expected;
    for (const LightCulling culling : {LightCulling::None, LightCulling::Range, LightCulling::Grid}) {
        Settings settings = testSettings;
        settings.lightCulling = culling;
        Rig rig = rigFor(scene, settings);
        const Image before = rig.render(mirroredFloorView());
        for (const size_t lamp : moving)
            rig.pose.place(world.lampNode(lamp), aimed(world.lamps[lamp].position, world.lamps[lamp].target));
        rig.pose.setLight(1, world.lamps[1].light);
        const Image after = rig.render(mirroredFloorView());
        if (expected.empty()) expected = {before, after};
        EXPECT_TRUE(before.pixels == expected[0].pixels) << "culling " << static_cast<int>(culling);
        EXPECT_TRUE(after.pixels == expected[1].pixels) << "culling " << static_cast<int>(culling) << ", moved";
    }
    // So many shadow maps are too coarse to hold to the closed form.
    if (tracesShadows()) {
        EXPECT_TRUE(shows(expected[1], mirroredFloorView(), world, toleranceOf(GetParam())));
    }
}

TEST_P(ManyLights, ABudgetCapsShadowRaysAndLosesNoLight) {
    PanelWorld world = crowdOfLights();
    world.panels.resize(1);  // with nothing to cast a shadow, the estimate is exact
    Settings settings = testSettings;
    settings.lightBudget = 3;
    Rig rig = rigFor(world.scene(), settings);
    const View view = planView({0, 5, 0}, 3.0F);
    const RayCounts rays = rig.drawFrame(view, {.countRays = true}).rays;
    // The endless lights alone outnumber the budget at every point.
    EXPECT_EQ(rays.shadow, tracesShadows() ? 3 * settings.width * settings.height : 0);
    EXPECT_TRUE(shows(rig.renderer->image(), view, world, toleranceOf(GetParam())));
}

TEST_P(ManyLights, ABudgetTestsTheStrongestLightsAndGivesTheRestTheirMeanVisibility) {
    // Four lamps around a point on the floor give it 2, 8, 1 and 4. A card hides one of them.
    constexpr std::array gives{2.0, 8.0, 1.0, 4.0};
    constexpr std::array<glm::dvec3, 4> places{{{3, 4, 0}, {-3, 4, 0}, {0, 4, 3}, {0, 4, -3}}};
    constexpr std::array whenHidden{15.0, 4 + 3 / 2.0, 15.0, 8 + 3 / 2.0};
    PanelWorld world{.panels = {{.albedo = {1, 1, 1}}, {.right = {0.3, 0, 0}, .up = {0, 0, -0.3}}}};
    for (size_t lamp = 0; lamp < gives.size(); ++lamp) {
        world.lamps.push_back(
            {{.intensity = static_cast<float>(gives[lamp] * std::numbers::pi * 25 / 0.8)}, places[lamp]});
    }
    Scene scene = world.scene();
    scene.nodes[PanelWorld::panelNode(1)].movable = true;
    Rig rig = rigFor(scene, {.width = 1, .height = 1, .lightBudget = 2, .shadowMemoryMiB = 1});
    for (size_t hidden = 0; hidden < gives.size(); ++hidden) {
        rig.pose.place(PanelWorld::panelNode(1), {places[hidden] / 2.0});
        EXPECT_NEAR(centrePixel(rig.render(planView({0, 1, 0}, 0.01F))).g, whenHidden[hidden], 0.02) << hidden;
    }
}

TEST_P(ManyLights, ARangeScaleShortensEveryLight) {
    PanelWorld world{.panels = {{.right = {5, 0, 0}, .up = {0, 0, -5}}}, .lamps = {bulb()}};
    world.lamps[0].light.range = 10.0F;
    Settings settings = testSettings;
    settings.rangeScale = 0.5F;
    const View view = planView({0, 3, 0}, 3.0F);
    const Image image = rigFor(world.scene(), settings).render(view);
    world.lamps[0].light.range = 5.0F;
    EXPECT_TRUE(shows(image, view, world, toleranceOf(GetParam())));
}

FOR_ALL_TECHNIQUES(ManyLights);

/// Reads the falloff from rendered pixels: a white floor straight under a light of pi candela returns just that.
class Plateau : public TechniqueTest {
protected:
    static constexpr float range = 4.0F;

    static Rig lightOverFloor() {
        const PanelWorld world{.panels = {{.albedo = {1, 1, 1}}},
                               .lamps = {{{.intensity = std::numbers::pi_v<float>, .range = range}, {0, 1, 0}}}};
        Scene scene = world.scene();
        scene.nodes.back().movable = true;
        return rigFor(scene, {.width = 1, .height = 1, .shadowMemoryMiB = 1});
    }

    static double falloffAt(Rig& rig, double shareOfRange) {
        const auto light = static_cast<uint32_t>(rig.pose.scene().nodes.size() - 1);
        rig.pose.place(light, {{0.25, shareOfRange * range, 0.5}});
        return centrePixel(rig.render(planView({0.25, 1, 0.5}, 0.01F))).g;
    }

    static void checkShape(Rig& rig, const Falloff& falloff) {
        SCOPED_TRACE(testing::Message() << falloff.alpha << ", " << falloff.beta << ", " << falloff.gamma);
        rig.pose.setFalloff(falloff);
        double previous = 1.0;
        for (int step = 0; step < 12; ++step) {
            const double value = falloffAt(rig, (step + 0.5) / 12);
            EXPECT_LE(value, previous + 1e-3) << "rises at step " << step;
            previous = value;
        }
        // Level at the knee: from either side, twice the step makes four times the change, and not twice.
        const double knee = falloffAt(rig, falloff.alpha);
        EXPECT_NEAR(knee, falloff.beta, 1e-3);
        for (const double step : {-0.04 * falloff.alpha, 0.04 * (1 - falloff.alpha)}) {
            const double change = falloffAt(rig, falloff.alpha + step) - knee;
            EXPECT_NEAR(falloffAt(rig, falloff.alpha + 2 * step) - knee, 4 * change, 3e-3);
            EXPECT_NEAR(change, 0.0, 0.015);
        }
        EXPECT_NEAR(falloffAt(rig, 0.9999), falloff.curve == FalloffCurve::Plateau ? falloff.gamma : 0.0, 2e-3);
        EXPECT_EQ(falloffAt(rig, 1.001), 0.0);
    }
};

TEST_P(Plateau, FollowsItsTableAndKeepsItsShape) {
    Rig rig = lightOverFloor();
    rig.pose.setFalloff({.curve = FalloffCurve::Plateau});
    const std::vector<glm::dvec2> table{{0.0005, 1.0},    {0.15, 0.901408}, {0.3, 0.842105},
                                        {0.45, 0.810127}, {0.6, 0.8},       {0.7, 0.673684},
                                        {0.8, 0.457143},  {0.9, 0.297674},  {0.9999, 0.2}};
    for (const glm::dvec2& row : table) EXPECT_NEAR(falloffAt(rig, row.x), row.y, 1e-3) << "at " << row.x;

    rig.pose.setFalloff({.curve = FalloffCurve::Plateau, .gamma = 1.5F, .absoluteGamma = true});
    EXPECT_NEAR(falloffAt(rig, 0.9999), 1.5 / std::numbers::pi, 1e-3);

    Random random(6);
    for (int trial = 0; trial < 6; ++trial) {
        Falloff falloff{.curve = trial % 2 == 0 ? FalloffCurve::Plateau : FalloffCurve::PlateauSmooth,
                        .alpha = random.between(0.1F, 0.9F),
                        .beta = random.between(0.2F, 1.0F)};
        falloff.gamma = falloff.beta * random.between(0.15F, 1.0F);
        checkShape(rig, falloff);
    }
}

FOR_ALL_TECHNIQUES(Plateau);

}  // namespace
}  // namespace raygauge::test
