#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>

#include "pack/frame_data.hpp"
#include "pack/shadows/plan.hpp"
#include "raygauge/error.hpp"
#include "raygauge/prepared_scene.hpp"
#include "scene/noise.hpp"
#include "tests/cubemap/room.hpp"

namespace raygauge::test {
namespace {

constexpr Choices withRays{FirstHit::Deferred, Shadows::Maps, Reflections::Rays};
constexpr Choices withProbes{FirstHit::Forward, Shadows::Maps, Reflections::Probes};

struct Shadowed {
    explicit Shadowed(Scene scene, const Settings& chosen = {}, const Choices& choices = withRays)
        : settings(chosen),
          prepared(std::move(scene)),
          pose(prepared.scene()),
          state(prepared.packed(), settings),
          plan(state, ShadowDemand(state, choices, settings), settings, 16384) {}

    const ShadowWork& frame(const View& view) {
        state.update(pose);
        return plan.update(state, frameData(state, settings, view, 0, {}), false);
    }

    [[nodiscard]] float side(uint32_t view) const { return 2 * plan.views()[view].halfSize; }

    // Where a point of the scene lies in a map, in texels from its middle.
    [[nodiscard]] glm::dvec2 texelOf(uint32_t view, const glm::dvec3& point) const {
        const glm::dvec4 clip =
            glm::dmat4(plan.views()[view].clipFromWorld) * glm::dvec4(point - state.geometry().origin, 1);
        return glm::dvec2(clip) / clip.w * double{plan.views()[view].halfSize};
    }

    Settings settings;
    PreparedScene prepared;
    Pose pose;
    SceneState state;
    ShadowPlan plan;
};

Scene ground(float halfWidth) {
    Scene scene{.sky = UniformSky{}};
    addObject(scene, shapes::quad({0, 0, 0}, {halfWidth, 0, 0}, {0, 0, -halfWidth}), {});
    return scene;
}

uint32_t addLamp(Scene& scene, const glm::dvec3& position) {
    return addLight(scene, {.range = 4.0F}, {.transform = {position}, .movable = true});
}

View fromZ(double z) {
    return lookAt({0, 2, z}, {0, 2, z - 1});
}

TEST(ShadowAtlases, TilesNeverOverlapHoweverTheyComeAndGo) {
    constexpr uint32_t cell = 8;
    const ShadowAtlas atlas(3 * 64 * 64, 1024, 64);
    ASSERT_EQ(atlas.size(), glm::uvec2(192, 64));
    std::vector<ShadowAtlas::Tile> tiles(40);
    Random random(1);
    for (int round = 0; round < 300; ++round) {
        uint64_t room = atlas.capacity();
        for (ShadowAtlas::Tile& tile : tiles) {
            if (tile.size == 0 || random.next() < 0.1F) tile = {.size = cell << static_cast<int>(4 * random.next())};
            tile.needed = random.next() < 0.8F && tile.texels() <= room;
            room -= tile.needed ? tile.texels() : 0;
        }
        const std::vector before = tiles;
        atlas.place(tiles);
        Raster<int> owners(atlas.size().x / cell, atlas.size().y / cell);
        for (size_t i = 0; i < tiles.size(); ++i) {
            ShadowAtlas::Tile& tile = tiles[i];
            ASSERT_TRUE(tile.start || !tile.needed);
            ASSERT_TRUE(!tile.filled || tile.start == before[i].start);
            tile.filled = tile.start.has_value();
            const uint32_t cells = tile.start ? tile.size / cell : 0;
            for (uint32_t k = 0; k < cells * cells; ++k) {
                const glm::uvec2 at = atlas.cornerOf(tile) / cell + glm::uvec2(k % cells, k / cells);
                ASSERT_TRUE(at.x < owners.width && at.y < owners.height);
                ASSERT_EQ(owners.at(at.x, at.y)++, 0);
            }
        }
    }
}

TEST(ShadowPlans, StillCastersAreDrawnOnceAndMovingOnesOverACopy) {
    Scene scene = ground(20);
    const uint32_t lamp = addLamp(scene, {0, 2, 0});
    const uint32_t crate = addCrate(scene, {2, 2, 0}, 0.2F, {});
    Shadowed shadowed(scene);
    EXPECT_EQ(shadowed.frame(fromZ(10)).whole.size(), 6U);
    EXPECT_TRUE(shadowed.frame(fromZ(10)).empty());

    shadowed.pose.place(crate, {{2, 2.1, 0}});
    const ShadowWork first = shadowed.frame(fromZ(10));
    ASSERT_EQ(std::tuple(first.whole.size(), first.still.size(), first.copies.size(), first.moving.size()),
              std::tuple(0, 1, 1, 1));
    EXPECT_EQ(first.copies[0].from, first.still[0].corner);

    shadowed.pose.place(crate, {{2, 2.2, 0}});
    const ShadowWork second = shadowed.frame(fromZ(10));
    ASSERT_EQ(std::tuple(second.whole.size(), second.still.size(), second.copies.size(), second.moving.size()),
              std::tuple(0, 0, 1, 1));
    EXPECT_EQ(second.copies[0].from, first.copies[0].to);
    EXPECT_EQ(second.copies[0].to, second.moving[0].corner);

    shadowed.pose.place(crate, {{2, 2.3, 0}});
    shadowed.pose.place(lamp, {{0, 2.01, 0}});
    const ShadowWork third = shadowed.frame(fromZ(10));
    EXPECT_EQ(third.whole.size(), 6U);
    EXPECT_TRUE(third.copies.empty());
}

TEST(ShadowPlans, ALightThatDimsChangesColourOrSpinsRedrawsNothing) {
    Scene scene = ground(20);
    const uint32_t lamp = addLamp(scene, {0, 2, 0});
    Shadowed shadowed(scene);
    shadowed.frame(fromZ(10));
    shadowed.pose.setLight(0, {.color = {1, 0, 0}, .intensity = 0.2F, .range = 4.0F});
    shadowed.pose.place(lamp, aimed({0, 2, 0}, {1, 1, 1}));
    EXPECT_TRUE(shadowed.frame(fromZ(10)).empty());
    shadowed.pose.setLight(0, {.range = 4.1F});
    EXPECT_EQ(shadowed.frame(fromZ(10)).mapCount(), 6U);
}

TEST(ShadowPlans, AMapHalvesAsItsLightHalvesOnScreen) {
    Scene scene = ground(20);
    addLamp(scene, {0, 2, 0});
    Shadowed shadowed(scene);
    shadowed.frame(fromZ(20));
    const float near = shadowed.side(0);
    shadowed.frame(fromZ(40));
    EXPECT_EQ(shadowed.side(0), near / 2);
}

TEST(ShadowPlans, ALightBehindTheCameraIsSkippedUnlessAMirrorInSightOrAProbeMayShowIt) {
    const auto facesDrawn = [](const glm::dvec3& ball, const Choices& choices) {
        Scene scene = ground(20);
        addLamp(scene, {0, 2, 6});
        addBall(scene, ball, 0.5F);
        return Shadowed(scene, {}, choices).frame(fromZ(0)).mapCount();
    };
    EXPECT_EQ(facesDrawn({0, 2, 3}, withRays), 0U);
    EXPECT_EQ(facesDrawn({0, 2, -3}, withRays), 6U);
    EXPECT_EQ(facesDrawn({0, 2, 3}, withProbes), 6U);
    EXPECT_EQ(facesDrawn({0, 2, -3}, {FirstHit::Deferred, Shadows::Maps, Reflections::SkyOnly}), 0U);
}

TEST(ShadowPlans, EveryPointInSightAndInRangeHasItsFace) {
    Scene scene = ground(20);
    addLamp(scene, {0, 2, 0});
    Shadowed shadowed(scene);
    Random random(2);
    const auto somewhere = [&] {
        return glm::dvec3{random.between(-6, 6), random.between(-4, 8), random.between(-6, 6)};
    };
    int points = 0;
    int skipped = 0;
    for (int round = 0; round < 200; ++round) {
        const Camera camera = round % 2 == 0 ? Camera{} : Camera{.projection = Orthographic{1.5F}};
        const glm::dvec3 eye = somewhere();
        const View view = lookAt(eye, somewhere(), camera);
        shadowed.frame(view);
        skipped += 6 - static_cast<int>(shadowed.plan.info().count);
        const glm::mat4 clipFromWorld = frameData(shadowed.state, shadowed.settings, view, 0, {}).clipFromWorld;
        for (int i = 0; i < 200; ++i) {
            const glm::dvec3 point = somewhere();
            const glm::vec4 clip = clipFromWorld * glm::vec4(point - shadowed.state.geometry().origin, 1);
            const glm::dvec3 offset = point - glm::dvec3(0, 2, 0);
            if (std::max({std::abs(clip.x), std::abs(clip.y), clip.z}) > clip.w || glm::length(offset) > 4) continue;
            const glm::dvec3 size = glm::abs(offset);
            const int axis = std::ranges::max({0, 1, 2}, {}, [&](int each) { return size[each]; });
            ASSERT_GT(shadowed.side(2 * axis + (offset[axis] < 0 ? 1 : 0)), 0);
            ++points;
        }
    }
    EXPECT_GT(points, 1000);
    EXPECT_GT(skipped, 100);
}

TEST(ShadowPlans, TurningBackFindsTheMapsStillThere) {
    Scene scene = ground(20);
    addLamp(scene, {0, 2, -6});
    addLamp(scene, {0, 2, 6});
    Shadowed shadowed(scene);
    EXPECT_EQ(shadowed.frame(fromZ(0)).mapCount(), 6U);
    EXPECT_EQ(shadowed.frame(lookAt({0, 2, 0}, {0, 2, 1})).mapCount(), 6U);
    EXPECT_EQ(shadowed.frame(fromZ(0)).mapCount(), 0U);
}

TEST(ShadowPlans, WorkThatWasAbandonedIsAskedForAgain) {
    Scene scene = ground(20);
    addLamp(scene, {0, 2, -6});
    Shadowed shadowed(scene);
    const ShadowWork first = shadowed.frame(fromZ(0));
    shadowed.plan.abandonWork();
    const ShadowWork& again = shadowed.frame(fromZ(0));
    EXPECT_EQ(again.mapCount(), first.mapCount());
    EXPECT_EQ(again.views.count, shadowed.plan.views().size());
    EXPECT_TRUE(shadowed.frame(fromZ(0)).empty());
}

TEST(ShadowPlans, WhatProbesReadDoesNotFollowTheCameraEvenWhenMemoryIsShort) {
    Scene scene = ground(20);
    addLamp(scene, {0, 2, 0});
    addBall(scene, {1, 1, 0}, 0.5F);
    Shadowed shadowed(scene, {.shadowMemoryMiB = 1}, withProbes);
    for (const double z : {5.0, 50.0, -50.0}) {
        shadowed.frame(fromZ(z));
        for (uint32_t face = 6; face < 12; ++face) EXPECT_EQ(shadowed.side(face), 128) << z;
    }
}

TEST(ShadowPlans, MapsAndCachesStayWithinTheMemoryAndTooManyAreRefused) {
    Scene scene = ground(20);
    for (int i = 0; i < 100; ++i) addLamp(scene, {0.1 * i, 2, 0});
    addCrate(scene, {2, 2, 0}, 0.2F, {});
    for (const uint32_t mebibytes : {1, 7, 50}) {
        Shadowed shadowed(scene, {.shadowMemoryMiB = mebibytes});
        uint64_t bytes = 0;
        for (const ShadowDraw& draw : shadowed.frame(fromZ(10)).whole) bytes += uint64_t{4} * draw.size * draw.size;
        EXPECT_LE(bytes, shadowed.plan.bytes());
        EXPECT_GE(bytes, mebibytes << 19);
        EXPECT_LE(shadowed.plan.bytes(), mebibytes << 20);
    }
    for (int i = 0; i < 600; ++i) addLamp(scene, {0.1 * i, 3, 0});
    EXPECT_THAT([&] { Shadowed(scene, {.shadowMemoryMiB = 1}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("4200 shadow maps do not fit in 1 MiB")));
}

TEST(Cascades, AWalkOverTenKilometresOfGroundKeepsFineTexelsInPlaceAndRarelyRedraws) {
    Scene scene = ground(5000);
    addLight(scene, {.type = LightType::Directional}, {.transform = aimed({1, 2, 0.5}, {0, 0, 0})});
    Shadowed shadowed(scene);
    View view = lookAt({1.5, 2.5, 4}, {1, 0, 0});
    shadowed.frame(view);
    const glm::dvec2 start = shadowed.texelOf(0, {1, 0, 0});
    int redraws = 0;
    for (int frame = 0; frame < 120; ++frame) {
        view.worldFromCamera = glm::rotate(glm::translate(view.worldFromCamera, {0.025, 0, 0}), 0.009, {0, 1, 0});
        redraws += static_cast<int>(shadowed.frame(view).mapCount());
        EXPECT_LT(shadowed.plan.views()[0].texelSize, 0.015F);
        const glm::dvec2 shift = shadowed.texelOf(0, {1, 0, 0}) - start;
        EXPECT_LT(glm::distance(shift, glm::round(shift)), 0.01);
        const glm::dvec2 ahead = shadowed.texelOf(0, view.worldFromCamera * glm::dvec4(0, 0, -5, 1));
        EXPECT_LT(std::max(std::abs(ahead.x), std::abs(ahead.y)), shadowed.side(0) / 2);
    }
    EXPECT_GT(redraws, 0);
    EXPECT_LT(redraws, 50);  // of 840
}

TEST(ShadowUpdates, NoFrameDrawsMoreAndEveryMapGetsItsTurn) {
    Scene scene = ground(20);
    const std::array lamps{addLamp(scene, {0, 2, 0}), addLamp(scene, {0, 2, -30})};
    Shadowed shadowed(scene, {.shadowUpdates = 2});
    EXPECT_EQ(shadowed.frame(fromZ(10)).mapCount(), 12U);
    const std::vector first(shadowed.plan.views().begin(), shadowed.plan.views().end());
    for (int frame = 1; frame <= 30; ++frame) {
        shadowed.pose.place(lamps[0], {{0.001 * frame, 2, 0}});
        shadowed.pose.place(lamps[1], {{0.001 * frame, 2, -30}});
        EXPECT_EQ(shadowed.frame(fromZ(10)).mapCount(), 2U);
    }
    for (const uint32_t view : {0, 1, 2, 3, 4, 5, 12, 13, 14, 15, 16, 17}) {
        EXPECT_NE(shadowed.plan.views()[view].clipFromWorld, first[view].clipFromWorld) << view;
    }
    for (int frame = 0; frame < 5; ++frame) EXPECT_EQ(shadowed.frame(fromZ(10)).mapCount(), 2U);
    EXPECT_TRUE(shadowed.frame(fromZ(10)).empty());
}

}  // namespace
}  // namespace raygauge::test
