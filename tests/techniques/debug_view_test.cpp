// What the debug views hold.
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

class DebugViews : public TechniqueTest {
protected:
    static Rig showing(DebugView view, const PanelWorld& world) {
        Settings settings = testSettings;
        settings.probeSize = 32;
        settings.debugView = view;
        return rigFor(world.scene(), settings);
    }

    /// One for each kind of shader that has the hooks.
    void SetUp() override {
        const Technique technique = GetParam();
        const bool typical = technique == byRaysAlone || technique == Technique{Method::Hybrid, Backend::Pipeline} ||
                             technique.method == Method::CubeMap;
        if (!typical && !runsAllTests()) GTEST_SKIP() << "./test.sh --all runs it";
        TechniqueTest::SetUp();
    }

    const PanelWorld lampsOverFloor{
        .panels = {mirroredFloor().panels[0]},
        .lamps = {{{.range = 2.5F}, {-1, 1.5, 0}}, {{.range = 5.0F}, {1, 4, 0}}, {{}, {0, -1, 0}}},
        .sky = glm::dvec3(1.0)};
    const View fromAbove = planView({0, 9, 0}, 4.5F);
};

double lampsAbove(const Ray& ray) {
    return (glm::distance(ray.atHeight(0), {-1, 0, 0}) < 2 ? 1 : 0) +
           (glm::distance(ray.atHeight(0), {1, 0, 0}) < 3 ? 1 : 0);
}

TEST_P(DebugViews, ShowTheFirstSurfaceOverBlack) {
    const auto check = [&](DebugView view, const std::function<glm::dvec3(const Ray&)>& onFloor) {
        const auto expected = [&](const Ray& ray) {
            return std::abs(ray.origin.x) < 5 ? onFloor(ray) : glm::dvec3(0.0);
        };
        return shows(showing(view, lampsOverFloor).render(fromAbove), fromAbove, expected, {});
    };
    EXPECT_TRUE(check(DebugView::Normals, [](const Ray&) { return glm::dvec3(0.25, 1, 0.25); }));
    EXPECT_TRUE(check(DebugView::Albedo, [&](const Ray&) { return lampsOverFloor.panels[0].albedo; }));
    EXPECT_TRUE(check(DebugView::LightsInRange, [](const Ray& ray) { return glm::dvec3(1 + lampsAbove(ray)); }));
}

TEST_P(DebugViews, CountNoShadowRayToALampBelowTheFloor) {
    if (!tracesShadows()) GTEST_SKIP() << "it uses shadow maps";
    EXPECT_TRUE(shows(showing(DebugView::ShadowRays, lampsOverFloor).render(fromAbove), fromAbove,
                      [](const Ray& ray) { return glm::dvec3(lampsAbove(ray)); }, {}));
}

TEST_P(DebugViews, CountMoreBvhStepsInADeeperTree) {
    if (GetParam() != byRaysAlone) GTEST_SKIP() << "its first hit takes no steps of ours";
    PanelWorld tiled;
    for (int x = -16; x < 16; ++x) {
        for (int z = -16; z < 16; ++z) tiled.panels.push_back({{0.2 * x, 0, 0.2 * z}, {0.1, 0, 0}, {0, 0, -0.1}});
    }
    const Image steps = showing(DebugView::BvhSteps, tiled).render(fromAbove);
    EXPECT_EQ(steps.at(0, 0).r, 1.0F);            // past the root's boxes
    EXPECT_NEAR(steps.at(40, 30).r, 6.0F, 2.0F);  // 1,024 leaves, four to a node
}

TEST_P(DebugViews, LayOutTheFacesOfACubeMap) {
    if (GetParam().method != Method::CubeMap) GTEST_SKIP() << "it has no cube maps";
    const auto wall = [](glm::dvec3 centre, glm::dvec3 right, glm::dvec3 up) {
        return Panel{centre, right, up, glm::dvec3(0.0), (centre + 9.0) / 18.0, false, true};
    };
    PanelWorld room{.panels = {{.right = {0.1, 0, 0}, .up = {0, 0, -0.1}, .mirror = true}}};
    for (const double side : {9.0, -9.0}) {
        room.panels.insert(room.panels.end(),
                           {wall({side, 0, 0}, {0, 9, 0}, {0, 0, 9}), wall({0, side, 0}, {9, 0, 0}, {0, 0, 9}),
                            wall({0, 0, side}, {9, 0, 0}, {0, 9, 0})});
    }
    const Image faces = showing(DebugView::CubeFaces, room).render(fromAbove);
    for (uint32_t face = 0; face < 6; ++face) {
        const glm::dvec3 shown(faces.at(11 + 21 * (face % 3), 14 + 20 * (face / 3)));
        EXPECT_LT(glm::distance(shown, room.panels[1 + face].emission), 0.01) << face;
    }
}

FOR_ALL_TECHNIQUES(DebugViews);

}  // namespace
}  // namespace raygauge::test
