// Light buffers give each shadow ray the answer that a walk of the BVH does.
#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>

#include "gpu/adapter.hpp"
#include "pack/light_buffers/light_buffers.hpp"
#include "pack/scene_state.hpp"
#include "raygauge/error.hpp"
#include "scene/assemble.hpp"
#include "scene/noise.hpp"
#include "scene/shapes.hpp"
#include "tests/support/picture_difference.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

constexpr size_t ampleBytes = 16U << 20U;

glm::vec3 pointWithin(Random& random, float halfSide) {
    return halfSide * glm::vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
}

/// Triangles of every size and shape about the origin. Every other one is a sliver.
Primitive shards(uint32_t seed, uint32_t count, float halfSide) {
    Random random(seed);
    Primitive shape;
    for (uint32_t i = 0; i < count; ++i) {
        const float size = 0.4F * halfSide * std::pow(random.next(), 4.0F);
        const glm::vec3 a = pointWithin(random, halfSide);
        const glm::vec3 b = a + pointWithin(random, size);
        const glm::vec3 c = b + pointWithin(random, i % 2 == 0 ? size : 0.02F * size);
        shape.positions.insert(shape.positions.end(), {a, b, c});
        shape.indices.insert(shape.indices.end(), {3 * i, 3 * i + 1, 3 * i + 2});
    }
    return shape;
}

/// Opaque and tinting shards and a coarse ball over a floor. One light lies in the floor, and one is the sun.
Scene shatteredRoom() {
    Scene scene{.sky = UniformSky{}};
    addObject(scene, shapes::quad({0, -2, 0}, {6, 0, 0}, {0, 0, -6}), {});
    addObject(scene, shards(1, 4000, 2), {.doubleSided = true});
    addObject(scene, shards(2, 400, 2), {.baseColor = {1, 0.5F, 0.2F, 0.5F}, .alphaMode = AlphaMode::Blend});
    addObject(scene, shapes::sphere(0.7F, 8), {}, {.transform = {{1, -1, 2.5}}});
    addLight(scene, {.intensity = 3}, {.transform = {{0, 0, 0}}});
    addLight(scene, {.intensity = 3, .range = 3.0F}, {.transform = {{2, -1, 1}}});
    addLight(scene, {.intensity = 3}, {.transform = {{-1, -2, 1}}});
    addLight(scene, {.type = LightType::Spot, .intensity = 30}, {.transform = aimed({-3, 3, 3}, {0, 0, 0})});
    addLight(scene, {.type = LightType::Directional}, {.transform = aimed({1, 3, -1}, {0, 0, 0})});
    return scene;
}

LightBuffers buffersOf(Scene scene, size_t budget) {
    const PreparedScene prepared(std::move(scene));
    const SceneState state(prepared.packed(), {});
    return fillLightBuffers(placeLightBuffers(state, true), state.geometry(), budget);
}

class WithLightBuffers : public SpelledTest {
protected:
    void expectSamePicture(const Scene& scene, uint32_t buffers, const std::function<void(Pose&)>& change = {}) const {
        const auto picture = [&](uint32_t memory, uint32_t expected) {
            Rig rig = rigFor(scene, {.width = 160, .height = 120, .lightBufferMemoryMiB = memory});
            EXPECT_EQ(rig.renderer->info().lightBuffers, expected);
            if (change) change(rig.pose);
            return rig.render(lookAt({1, 2, 6}, {0, -1, 0}));
        };
        // Where a ray grazes an edge, the driver's test of a triangle may differ from ours.
        const size_t grazing = candidate.preset.backend == Backend::Compute ? 0 : 2;
        EXPECT_LE(pixelsThatDiffer(picture(16, buffers), picture(0, 0), 1e-3F), grazing);
    }
};

TEST_P(WithLightBuffers, StillLightsCastTheSameShadows) {
    expectSamePicture(shatteredRoom(), 5);
}

TEST_P(WithLightBuffers, WhatMovesIsStillTraced) {
    Scene scene = shatteredRoom();
    const uint32_t box = addObject(scene, shapes::box({0, 0, 0}, {1, 0.2F, 1}), {}, {.movable = true});
    addLight(scene, {.intensity = 5}, {.transform = {{-2, 1, 3}}, .movable = true});
    expectSamePicture(scene, 5, [&](Pose& pose) { pose.place(box, {{-2, -1, 2}}); });
}

FOR_SPELLINGS(WithLightBuffers, "full-compute", "hybrid-compute+stage=fragment+precision=half", "full-query",
              "full-pipeline+light-budget=2");

class WithOddLightBuffers : public WithLightBuffers {};

TEST_P(WithOddLightBuffers, ALightMayOutgrowItsBuffer) {
    expectSamePicture(shatteredRoom(), 5, [](Pose& pose) { pose.setLight(1, {.intensity = 3, .range = 9.0F}); });
}

TEST_P(WithOddLightBuffers, RaysPastAFullCellWalkTheBvh) {
    Scene scene = shatteredRoom();
    const glm::mat4 besideTheBall = glm::translate(glm::mat4(1), {2, -1.6F, 3});
    addObject(scene, shapes::transformed(shards(3, 2000, 0.15F), besideTheBall), {});
    ASSERT_THAT(buffersOf(scene, ampleBytes).indices, testing::Contains(shader::restOfCell));
    expectSamePicture(scene, 5);
}

FOR_SPELLINGS(WithOddLightBuffers, "full-compute");

TEST(LightBuffers, GrowCoarserToFitAndThenGiveUp) {
    const LightBuffers finest = buffersOf(shatteredRoom(), ampleBytes);
    const LightBuffers coarser = buffersOf(shatteredRoom(), finest.bytes() - 1);
    EXPECT_EQ(coarser.count(), 5);
    EXPECT_LT(coarser.bytes(), finest.bytes());
    EXPECT_LT(coarser.lights[0].side, finest.lights[0].side);
    EXPECT_EQ(buffersOf(shatteredRoom(), finest.bytes() / 10).bytes(), 0);
}

TEST(LightBuffers, LeaveOutWhatAWallHides) {
    Scene scene;
    addObject(scene, shapes::quad({0, 0, 3}, {20, 0, 0}, {0, 60, 0}), {}, {.transform = {{10, 40, 0}}});
    addObject(scene, shards(1, 1000, 1), {});
    addLight(scene, {}, {.transform = {{0, 0, 5}}});
    EXPECT_EQ(buffersOf(scene, ampleBytes).occluders.size(), 2);
}

TEST(LightBuffers, AreNotKeptForASunOverAVastPlain) {
    Scene scene = shatteredRoom();
    addObject(scene, shapes::quad({0, -3, 0}, {5000, 0, 0}, {0, 0, -5000}), {});
    addObject(scene, shapes::sphere(1, 128), {}, {.transform = {{9, 0, 0}}});
    const LightBuffers buffers = buffersOf(scene, ampleBytes);
    ASSERT_EQ(buffers.lights.size(), 5);
    EXPECT_GT(buffers.lights[0].reach, 0);
    EXPECT_EQ(buffers.lights[4].reach, 0);
}

TEST(LightBuffers, AreNotKeptForAStackOfVeils) {
    Scene scene;
    Primitive veils;
    for (int i = 0; i < 150; ++i) shapes::append(veils, shapes::quad({0, 0.01 * i, 0}, {1, 0, 0}, {0, 0, -1}));
    addObject(scene, veils, {.baseColor = {1, 1, 1, 0.01F}, .alphaMode = AlphaMode::Blend});
    addLight(scene, {.type = LightType::Directional}, {.transform = aimed({0, 9, 0.1}, {0, 0, 0})});
    EXPECT_EQ(buffersOf(scene, ampleBytes).bytes(), 0);
}

TEST(LightBuffers, AreDroppedForLackOfMemoryUnlessAskedForOrOthersHoldIt) {
    Scene scene = shatteredRoom();
    for (int i = 0; i < 20; ++i) addLight(scene, {}, {.transform = {{0.1 * i, 0, 1}}});
    const PreparedScene prepared(std::move(scene));
    const Settings large{.width = 2048, .height = 2048, .stage = Stage::Fragment, .film = FilmFormat::Rgba32F};
    const RendererInfo whole = sharedDevice().createRenderer(byRaysAlone, prepared, large)->info();
    ASSERT_EQ(whole.lightBuffers, 25);
    const auto deviceOf = [](uint64_t bytes) {
        DeviceOptions options = testDeviceOptions();
        options.memoryLimitBytes = bytes;
        return Device(options);
    };

    const Device small = deviceOf(whole.gpuBytes - 1);
    EXPECT_EQ(small.createRenderer(byRaysAlone, prepared, large)->info().lightBuffers, 0);
    Settings other = large;
    other.lightBufferMemoryMiB = 8;
    EXPECT_THROW(std::ignore = small.createRenderer(byRaysAlone, prepared, other), DeviceError);

    other.lightBufferMemoryMiB = 0;
    const Device shared = deviceOf(whole.gpuBytes + (64U << 20U) - 1);  // all but a byte of a second film
    const auto holder = shared.createRenderer(byRaysAlone, prepared, other);
    EXPECT_THROW(std::ignore = shared.createRenderer(byRaysAlone, prepared, large), DeviceError);
}

TEST(LightBuffers, GiveWayToBeamsWhereMostLightsMove) {
    Scene scene = shatteredRoom();
    for (int i = 0; i < 6; ++i) addLight(scene, {}, {.transform = {{i, 3, 0}}, .movable = true});
    const PreparedScene prepared(std::move(scene));
    const auto countIn = [&](Stage stage) {
        return Rig(byRaysAlone, prepared, {.width = 8, .height = 8, .stage = stage}).renderer->info().lightBuffers;
    };
    EXPECT_EQ(countIn(Stage::Fragment), 5);
    const gpu::Adapter adapter = gpu::findAdapters(testDeviceOptions()).at(sharedDevice().info().index);
    EXPECT_EQ(countIn(Stage::Compute), adapter.capabilities.reconvergence ? 0 : 5);
}

TEST(LightBuffers, GoUnaskedOnlyToOurOwnHardShadowRays) {
    const auto countUnder = [](Technique technique, const Settings& settings) {
        return Rig(technique, PreparedScene(shatteredRoom()), settings).renderer->info().lightBuffers;
    };
    EXPECT_EQ(countUnder(byRaysAlone, testSettings), 5);
    EXPECT_EQ(countUnder(byRaysAlone, {.width = 8, .height = 8, .shadowSamples = 1}), 0);
    constexpr Technique byPipeline{Method::Full, Backend::Pipeline};
    if (const auto reason = sharedDevice().whyUnsupported(byPipeline)) GTEST_SKIP() << *reason;
    EXPECT_EQ(countUnder(byPipeline, testSettings), 0);
}

}  // namespace
}  // namespace raygauge::test
