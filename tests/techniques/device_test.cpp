// The ways in which a device can be asked, or forced, to draw the same picture.
#include "tests/support/technique_test.hpp"
#include "tests/techniques/panel_world.hpp"

namespace raygauge::test {
namespace {

PanelWorld cutOutOverFloor() {
    PanelWorld world = mirroredFloor();
    world.lamps = {bulb()};
    world.panels.push_back(cutOutPanel());
    return world;
}

testing::AssertionResult drawsCorrectly(const Device& device, Technique technique, const Settings& settings) {
    const PanelWorld world = cutOutOverFloor();
    const PreparedScene prepared(world.scene());
    const Image image =
        device.createRenderer(technique, prepared, settings)->render(Pose(prepared.scene()), mirroredFloorView());
    Tolerance tolerance = toleranceOf(technique);
    if (settings.gbuffer == GBuffer::Packed) tolerance.relative += 0.015;  // its colours have eight bits
    return shows(image, mirroredFloorView(), world, tolerance);
}

using Paths = TechniqueTest;

TEST_P(Paths, EachStageAndGBufferDrawsThePicture) {
    const auto [method, backend] = GetParam();
    if (method == Method::CubeMap) GTEST_SKIP() << "has neither";
    for (const Stage stage : {Stage::Fragment, Stage::Compute}) {
        for (const GBuffer gbuffer : {GBuffer::Visibility, GBuffer::Packed}) {
            if (backend == Backend::Pipeline && stage == Stage::Fragment) continue;
            if (method == Method::Full && gbuffer == GBuffer::Packed) continue;
            Settings settings = testSettings;
            settings.stage = stage;
            settings.gbuffer = gbuffer;
            EXPECT_TRUE(drawsCorrectly(sharedDevice(), GetParam(), settings))
                << "stage " << static_cast<int>(stage) << ", G-buffer " << static_cast<int>(gbuffer);
        }
    }
}

FOR_ALL_TECHNIQUES(Paths);

void checkWithout(const std::vector<Backend>& disabled) {
    DeviceOptions options = testDeviceOptions();
    options.disabled = disabled;
    const Device device(options);
    const PreparedScene prepared(cutOutOverFloor().scene());
    for (const Technique technique : allTechniques) {
        SCOPED_TRACE(name(technique));
        if (std::ranges::count(disabled, technique.backend) > 0) {
            EXPECT_TRUE(device.whyUnsupported(technique));
            EXPECT_THROW((void)device.createRenderer(technique, prepared, testSettings), UnsupportedError);
            continue;
        }
        EXPECT_EQ(device.whyUnsupported(technique), sharedDevice().whyUnsupported(technique));
        if (technique.method == Method::Hybrid && !device.whyUnsupported(technique)) {
            EXPECT_TRUE(drawsCorrectly(device, technique, testSettings));
        }
    }
}

TEST(Disabling, ThePipelineLeavesTheRestWorking) {
    checkWithout({Backend::Pipeline});
}

TEST(Disabling, QueriesLeavesTheRestWorking) {
    checkWithout({Backend::Query});
}

TEST(Disabling, BothLeavesComputeWorking) {
    checkWithout({Backend::Pipeline, Backend::Query});
}

}  // namespace
}  // namespace raygauge::test
