// Planar and screen-space reflections, against the closed form of a world of panels.
#include <gmock/gmock.h>

#include "pack/flat_mirrors.hpp"
#include "pack/frame_data.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

const Material silver{.metallic = 1.0F, .roughness = 0.0F};

Image draw(std::string_view spelling, const PanelWorld& world, const View& view) {
    const Candidate candidate = parseCandidate(spelling);
    Settings settings = candidate.applyTo(testSettings);
    settings.probeSize = 1;  // so that what a probe shows cannot pass for the real thing
    return Rig(candidate.preset, PreparedScene(world.scene()), settings).render(view);
}

TEST(PlanarMirror, IsAsExactAsRaysAndShowsNothingFromBehindIt) {
    PanelWorld world = cutOutOverFloor();
    world.panels.push_back(
        {.centre = {0, 2, -6}, .right = {5, 0, 0}, .up = {0, 2, 0}, .emission = {9, 0, 0}, .doubleSided = true});
    View parallel = mirroredFloorView();
    parallel.camera.projection = Orthographic{4.0F};
    for (const View& view : {mirroredFloorView(), parallel, lookAt({4, 0.5, -4.5}, {-4, 1, -4.9})}) {
        // A rasterizer snaps an edge to its grid, here twice over.
        EXPECT_TRUE(shows(draw("hybrid-compute+reflections=planar", world, view), view, world,
                          {.relative = 0.005, .pixels = 0.15}));
    }
}

std::vector<MirrorView> viewsOf(Scene scene, const View& view) {
    const PreparedScene prepared(std::move(scene));
    const Settings settings{.width = 400, .height = 400};
    const SceneState state(prepared.packed(), settings);
    return FlatMirrors(state, settings).viewsFrom(frameData(state, settings, view, 0, {}));
}

TEST(FlatMirrors, CoplanarOnesShareAViewAndABallHasNone) {
    Scene scene{.sky = UniformSky{}};
    addObject(scene, shapes::quad({-1, 0, 0}, {0.5, 0, 0}, {0, 0.5, 0}), silver);
    addObject(scene, shapes::quad({0, 0, 0}, {0.5, 0, 0}, {0, 0.5, 0}), silver,
              {.transform = {{1, 0, 0}}, .movable = true});
    addObject(scene, shapes::sphere(0.5F, 24), silver, {.transform = {{0, 1, 1}}});
    const View view = lookAt({0, 0, 6}, {0, 0, 0});
    EXPECT_THAT(viewsOf(scene, view), testing::SizeIs(1));
    EXPECT_THAT(viewsOf(scene, lookAt({0, 0, -6}, {0, 0, 0})), testing::IsEmpty());
    EXPECT_THAT(viewsOf(scene, lookAt({0, 0, 6}, {0, 0, 9})), testing::IsEmpty());

    addObject(scene, shapes::box({1, -2, 1}, {2, -1, 2}), silver);  // of which three sides face the camera
    EXPECT_THAT(viewsOf(scene, view), testing::SizeIs(4));
}

TEST(FlatMirrors, AViewHoldsOnlyWhatTheOutlineCanShow) {
    Scene scene{.sky = UniformSky{}};
    addObject(scene, shapes::quad({0, 0, 0}, {0.5, 0, 0}, {0, 0.5, 0}), silver);
    const MirrorView view = viewsOf(scene, lookAt({0, 0, 6}, {0, 0, 0})).at(0);
    EXPECT_LT(view.end.x - view.first.x, 120U);
    const auto sees = [&](const glm::vec3& point) { return view.frustum.touches({point, point}); };
    EXPECT_TRUE(sees({0.9F, 0, 6}));
    EXPECT_FALSE(sees({1.5F, 0, 6}));
    EXPECT_FALSE(sees({0, 0, -1}));
}

TEST(ScreenReflections, ShowWhatThePictureHoldsAndLoseWhatItDoesNot) {
    const Panel floor{.right = {6, 0, 0}, .up = {0, 0, -6}, .mirror = true};
    const auto glowing = [](double height, const glm::dvec3& color) {
        return Panel{
            .centre = {0, height, -2}, .right = {1, 0, 0}, .up = {0, 0.4, 0}, .albedo = {0, 0, 0}, .emission = color};
    };
    const PanelWorld world{.panels = {floor, glowing(0.4, {0, 1, 0}), glowing(2.4, {1, 0, 0})}, .sky = {0, 0, 0.1}};
    const View view = lookAt({0, 1, 3}, {0, -0.9, -2});
    const Image image = draw("hybrid-compute+reflections=screen", world, view);
    int onScreen = 0;
    int offScreen = 0;
    for (uint32_t y = 1; y + 1 < image.height; ++y) {
        const auto expected = [&](double offset) { return world(rayThrough(view, image, {32.5, y + offset})); };
        if (expected(-0.5) != expected(1.5)) continue;
        if (expected(0.5).g > 0.5) {
            EXPECT_NEAR(image.at(32, y).g, 1.0, 0.01) << "row " << y;
            ++onScreen;
        } else if (expected(0.5).r > 0.5) {
            EXPECT_LT(image.at(32, y).r, 0.5) << "row " << y;
            ++offScreen;
        }
    }
    EXPECT_GE(onScreen, 10);
    EXPECT_GE(offScreen, 3);
}

}  // namespace
}  // namespace raygauge::test
