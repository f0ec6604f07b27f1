// A device that is told to do without a backend.
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

testing::AssertionResult drawsCorrectly(const Device& device, Technique technique, const Settings& settings) {
    const PanelWorld world = cutOutOverFloor();
    const PreparedScene prepared(world.scene());
    const Image image =
        device.createRenderer(technique, prepared, settings)->render(Pose(prepared.scene()), mirroredFloorView());
    return shows(image, mirroredFloorView(), world, toleranceOf(technique, settings));
}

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
