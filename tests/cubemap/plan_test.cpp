#include <gtest/gtest.h>

#include "pack/forward_list.hpp"
#include "raygauge/prepared_scene.hpp"
#include "tests/cubemap/room.hpp"

namespace raygauge::test {
namespace {

constexpr uint32_t plusX = 1;
constexpr uint32_t minusX = 2;
constexpr uint32_t allFaces = 63;

// A plan that has drawn and settled its maps.
struct Planned {
    explicit Planned(Scene scene, const Settings& settings = {})
        : prepared(std::move(scene)),
          pose(prepared.scene()),
          state(prepared.packed(), settings),
          plan(state, settings) {
        for (bool stale = plan.update(false); stale; stale = plan.settle()) {
        }
    }

    bool nextFrame(bool redrawAll = false) {
        state.update(pose);
        return plan.update(redrawAll);
    }

    PreparedScene prepared;
    Pose pose;
    SceneState state;
    ProbePlan plan;
};

TEST(ProbePlans, OnlyTheFacesThatSeeAMoveAreStale) {
    Scene scene = room();
    const uint32_t ball = addBall(scene, {0, 0, 0}, 0.2F);
    const uint32_t crate = addCrate(scene, {2, 0, 0}, 0.2F, paint({1, 1, 1}));
    Planned planned(scene);
    EXPECT_FALSE(planned.nextFrame());

    planned.pose.place(crate, {{2, 0.5, 0}});
    ASSERT_TRUE(planned.nextFrame());
    EXPECT_EQ(planned.plan.probes()[0].staleFaces, plusX);

    planned.pose.place(ball, {{0, 0.1, 0}});
    ASSERT_TRUE(planned.nextFrame());
    EXPECT_EQ(planned.plan.probes()[0].staleFaces, allFaces);
}

TEST(ProbePlans, AChangePassesBetweenMirrorsAsOftenAsRaysBounce) {
    Scene scene = room();
    addBall(scene, {-1, 0, 0}, 0.3F);
    addBall(scene, {1, 0, 0}, 0.2F);
    Planned planned(scene, {.bounces = 3});
    ASSERT_TRUE(planned.nextFrame(true));
    for (int echo = 0; echo < 2; ++echo) {
        ASSERT_TRUE(planned.nextFrame());
        EXPECT_EQ(planned.plan.probes()[0].staleFaces, plusX);
        EXPECT_EQ(planned.plan.probes()[1].staleFaces, minusX);
    }
    EXPECT_FALSE(planned.nextFrame());
}

TEST(ProbePlans, NeighboursShareAProbe) {
    Scene scene = room();
    for (const double x : {-2.2, -2.0, -1.8, 1.8, 2.0}) addBall(scene, {x, 0, 0}, 0.05F);
    const Planned planned(scene, {.probes = 2});
    ASSERT_EQ(planned.plan.count(), 2U);
    EXPECT_NEAR(planned.plan.reflectors().bounds(planned.state, 0).diagonal() +
                    planned.plan.reflectors().bounds(planned.state, 1).diagonal(),
                glm::length(glm::vec3(0.5F, 0.1F, 0.1F)) + glm::length(glm::vec3(0.3F, 0.1F, 0.1F)), 0.01F);
}

TEST(ProbePlans, ARoughnessTextureThatIsSmoothNowhereTakesNoProbe) {
    for (const int green : {20, 40}) {
        Scene scene = room();
        scene.images.emplace_back(2, 2, glm::u8vec4(255));
        scene.images[0].at(1, 1).g = green;
        addBall(scene, {0, 0, 0}, 0.2F, {.metallic = 1.0F, .metallicRoughnessTexture = Texture{}});
        EXPECT_EQ(Planned(scene).plan.count(), green == 20 ? 1U : 0U);
    }
}

TEST(ProbePlans, AFloorsProbeLeavesItsCentreOnlyWhenSomethingStandsThere) {
    for (const double x : {0.0, 1.9}) {
        Scene scene = room();
        addObject(scene, shapes::quad({0, -1, 0}, {2, 0, 0}, {0, 0, -2}), silver);
        addCrate(scene, {x, -0.8, 0}, 0.2F, paint({1, 1, 1}));
        const Planned planned(scene);
        const glm::dvec3 site = glm::dvec3(planned.plan.probes()[0].center) + planned.state.geometry().origin;
        EXPECT_LT(glm::distance(site, x == 0.0 ? glm::dvec3(1, -1, 1) : glm::dvec3(0, -1, 0)), 1e-4) << x;
    }
}

TEST(ForwardLists, TunedFacesDrawWhatTheySeeAndClassicOnesEverythingButTheMirror) {
    Scene scene{.sky = UniformSky{}};
    addBall(scene, {0, 0, 0}, 0.2F);
    addCrate(scene, {2, 0, 0}, 0.01F, paint({1, 1, 1}));
    addCrate(scene, {0, 0, 2}, 0.01F, paint({1, 1, 1}));
    for (const CubeMapMode mode : {CubeMapMode::Tuned, CubeMapMode::Classic}) {
        Planned planned(scene, {.cubeMapMode = mode});
        planned.nextFrame(true);
        ForwardList list(planned.state, &planned.plan, 0);
        list.collectProbe(0, mode == CubeMapMode::Classic ? std::optional(0U) : std::nullopt);
        EXPECT_EQ(list.triangleCount(), 24U);  // in all six faces together, or in each
    }
}

}  // namespace
}  // namespace raygauge::test
