// What the renderers of one device have in common, and what they must not.
#include <gmock/gmock.h>

#include <fstream>
#include <future>

#include "io/disk.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

constexpr uint64_t mebibyte = 1 << 20;
constexpr Technique withoutBvh{Method::CubeMap, Backend::Vulkan};
constexpr Settings tiny{.width = 8, .height = 8, .choices = {.reflections = Reflections::SkyOnly}};

/// Its BVH and its texture, of several MiB each, dwarf what a renderer has of its own.
PreparedScene heavyScene() {
    Scene scene{.sky = UniformSky{}};
    addObject(scene, shapes::sphere(1.0F, 200),
              {.baseColorTexture = Texture{.image = add(scene.images, Image8(1024, 1024))}});
    return PreparedScene(std::move(scene));
}

TEST(Sharing, ASecondRendererAddsLittleButReportsWhatItWouldHoldAlone) {
    const Device device(testDeviceOptions());
    const PreparedScene scene = heavyScene();
    const auto first = device.createRenderer(byRaysAlone, scene, tiny);
    const uint64_t alone = device.allocatedBytes();
    ASSERT_GT(alone, 8 * mebibyte);
    EXPECT_NEAR(first->info().gpuBytes, alone, 4096);  // the device counts padding too

    const auto second = device.createRenderer(byRaysAlone, scene, tiny);
    EXPECT_EQ(second->info().gpuBytes, first->info().gpuBytes);
    EXPECT_LT(device.allocatedBytes() - alone, mebibyte / 4);
}

TEST(Sharing, ATechniqueWithoutRaysBuildsNoBvh) {
    const PreparedScene scene = heavyScene();
    Settings settings = tiny;
    const auto bytesWith = [&](Shadows shadows) {
        settings.choices.shadows = shadows;
        return sharedDevice().createRenderer({Method::Hybrid, Backend::Compute}, scene, settings)->info().gpuBytes;
    };
    const uint64_t bvhTriangles = 48 * triangleCount(scene.scene());
    EXPECT_GT(bytesWith(Shadows::Rays), bytesWith(Shadows::Off) + bvhTriangles);
}

TEST(Sharing, RenderersOfOneSceneKeepTheirOwnPosesOnTheirOwnThreads) {
    for (const Backend tracer : {Backend::Compute, Backend::Pipeline}) {
        const Technique technique{Method::Full, tracer};
        if (sharedDevice().whyUnsupported(technique)) continue;
        const PanelWorld still = cutOutOverFloor();
        PanelWorld moved = still;
        moved.panels.back().centre.x += 3;
        Scene scene = still.scene();
        const uint32_t node = PanelWorld::panelNode(still.panels.size() - 1);
        scene.nodes[node].movable = true;

        const PreparedScene prepared(scene);
        const Rig first(technique, prepared, testSettings);
        Rig second(technique, prepared, testSettings);
        second.pose.place(node, {moved.panels.back().centre});
        std::future<Image> elsewhere =
            std::async(std::launch::async, [&] { return second.render(mirroredFloorView()); });
        EXPECT_TRUE(shows(first.render(mirroredFloorView()), mirroredFloorView(), still, {}));
        EXPECT_TRUE(shows(elsewhere.get(), mirroredFloorView(), moved, {}));
        EXPECT_TRUE(shows(first.render(mirroredFloorView()), mirroredFloorView(), still, {}));
    }
}

TEST(Sharing, OneShadowAtlasServesRenderersEvenWhenOneEditsItsLights) {
    const Device device(testDeviceOptions());
    constexpr Technique technique{Method::ShadowMap, Backend::Compute};
    const PanelWorld world = cutOutOverFloor();
    const PreparedScene scene(world.scene());
    const auto first = device.createRenderer(technique, scene, testSettings);
    const uint64_t alone = device.allocatedBytes();
    const auto second = device.createRenderer(technique, scene, testSettings);
    EXPECT_LT(device.allocatedBytes() - alone, first->info().shadowMaps->bytes / 4);

    // With so short a range, the maps leave out the panel.
    const Pose authored(scene.scene());
    Pose edited = authored;
    edited.setLight(0, {.range = 0.1F});
    for (int round = 0; round < 2; ++round) {
        EXPECT_TRUE(
            shows(first->render(authored, mirroredFloorView()), mirroredFloorView(), world, toleranceOf(technique)));
        std::ignore = second->render(edited, mirroredFloorView());
    }
}

TEST(Sharing, AtlasesThatNobodyUsesDoNotPileUp) {
    const Device device(testDeviceOptions());
    const PreparedScene scene(cutOutOverFloor().scene());
    Settings settings = tiny;
    for (const uint32_t mebibytes : {4, 3, 2, 1}) {
        settings.shadowMemoryMiB = mebibytes;
        std::ignore = device.createRenderer(withoutBvh, scene, settings);
    }
    EXPECT_LT(device.allocatedBytes(), 2 * mebibyte);
}

TEST(Memory, WhatDoesNotFitIsRefusedAndAnUnusedBvhMakesRoom) {
    const PreparedScene scene = heavyScene();
    const uint64_t traced = sharedDevice().createRenderer(byRaysAlone, scene, tiny)->info().gpuBytes;
    DeviceOptions options = testDeviceOptions();
    options.memoryLimitBytes = traced + 16 * mebibyte;  // a software driver's staging memory counts too
    const Device device(options);

    Settings settings = tiny;
    settings.width = settings.height = 4096;
    settings.film = FilmFormat::Rgba32F;
    settings.stage = Stage::Fragment;  // where the film is the only image
    EXPECT_THAT([&] { return device.createRenderer(byRaysAlone, scene, settings); },
                testing::ThrowsMessage<DeviceError>(testing::HasSubstr("256.0 MiB are needed for: film")));

    std::ignore = device.createRenderer(byRaysAlone, scene, tiny);
    const uint64_t withBvh = device.allocatedBytes();
    settings.stage.reset();
    settings.width = 1024;
    settings.height = 17 * 1024 / 20;  // a film and a depth buffer of 17 MiB
    const auto raster = device.createRenderer(withoutBvh, scene, settings);
    EXPECT_LT(device.allocatedBytes(), withBvh + 16 * mebibyte);
}

TEST(PipelineCache, IsWrittenAndADamagedOneIsReplaced) {
    const ScratchFolder folder;
    DeviceOptions options = testDeviceOptions();
    options.cacheFolder = folder.path() / "cache";
    const PanelWorld world = mirroredFloor();
    const auto draw = [&] {
        const PreparedScene scene(world.scene());
        const auto renderer = Device(options).createRenderer(byRaysAlone, scene, testSettings);
        EXPECT_TRUE(shows(renderer->render(Pose(scene.scene()), mirroredFloorView()), mirroredFloorView(), world, {}));
    };
    draw();
    const std::filesystem::path file = std::filesystem::directory_iterator(options.cacheFolder)->path();
    const std::string damaged = readFile(file) + "!";
    std::ofstream(file, std::ios::binary) << damaged;
    draw();
    EXPECT_NE(readFile(file), damaged);
}

}  // namespace
}  // namespace raygauge::test
