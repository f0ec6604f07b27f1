// This device, made to look like a phone's or like one that lacks a feature.
#include <gmock/gmock.h>

#include "raygauge/candidate.hpp"
#include "render/shared_device.hpp"
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/picture_difference.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Capabilities : public testing::Test {
protected:
    /// Draws the world on the adapter as it is now, and checks the picture.
    std::unique_ptr<Renderer> draw(std::string_view spelling) {
        const Candidate candidate = parseCandidate(spelling);
        const Settings settings = candidate.applyTo(testSettings);
        const Recipe recipe =
            makeRecipe(adapter, choicesOf(candidate.preset, settings), candidate.preset.backend, settings);
        const PreparedScene scene(world.scene());
        std::unique_ptr<Renderer> renderer = std::make_shared<SharedDevice>(adapter)->createRenderer(recipe, scene);
        const Pose pose(scene.scene());
        EXPECT_TRUE(shows(renderer->render(pose, mirroredFloorView()), mirroredFloorView(), world,
                          toleranceOf(candidate.preset, recipe.settings)))
            << spelling;
        renderer->submit(pose, mirroredFloorView(), {});
        stillFrame = renderer->finish();
        return renderer;
    }

    void expectRefused(std::string_view spelling, const std::string& reason) {
        EXPECT_THAT([&] { draw(spelling); }, ThrowsMessage<UnsupportedError>(HasSubstr(reason)));
    }

    gpu::Adapter adapter = gpu::findAdapters(testDeviceOptions()).at(sharedDevice().info().index);
    PanelWorld world = cutOutOverFloor();
    FrameResult stillFrame;
};

TEST_F(Capabilities, ATileBasedGpuShadesInTheRenderPassIntoHalfFloats) {
    adapter.info.tileBased = true;
    const Settings inEffect = *draw("hybrid-compute")->info().settings;
    EXPECT_EQ(inEffect.stage, Stage::Fragment);
    EXPECT_EQ(inEffect.film, FilmFormat::Rgba16F);
    EXPECT_EQ(stillFrame.passes.back().name, "raster and shade");
    EXPECT_EQ(stillFrame.traffic.loadedBytes, 0);
    EXPECT_EQ(stillFrame.traffic.storedBytes, 8 * testSettings.width * testSettings.height);
}

TEST_F(Capabilities, ATileBasedGpuScalesUpInARenderPassToTheSamePicture) {
    const auto upscaled = [&](bool tileBased) {
        adapter.info.tileBased = tileBased;
        Settings settings = testSettings;
        settings.renderScale = 0.5F;
        settings.stage = Stage::Compute;
        settings.film = FilmFormat::Rgba32F;
        const PreparedScene scene(world.scene());
        const auto renderer = std::make_shared<SharedDevice>(adapter)->createRenderer(
            makeRecipe(adapter, {}, Backend::Compute, settings), scene);
        return renderer->render(Pose(scene.scene()), mirroredFloorView());
    };
    EXPECT_EQ(pixelsThatDiffer(upscaled(true), upscaled(false), 1e-3F), 0);
}

TEST_F(Capabilities, AnyOtherShadesInComputeIntoFullFloats) {
    adapter.info.tileBased = false;
    const Recipe recipe = makeRecipe(adapter, {}, Backend::Compute, {});
    EXPECT_EQ(recipe.settings.stage, Stage::Compute);
    EXPECT_EQ(recipe.settings.film, FilmFormat::Rgba32F);
}

TEST_F(Capabilities, TheBarestDeviceStillDrawsEveryMethod) {
    adapter.capabilities = {};
    EXPECT_EQ(draw("shadowmap-compute")->info().settings->stage, Stage::Fragment);
    draw("hybrid-query+first-hit=forward+shadows=maps+reflections=probes+cubemap-mode=classic");
    draw("cubemap-vulkan");
    expectRefused("full-compute+stage=compute", "subgroup");
    expectRefused("full-query", "VK_KHR_ray_query");
    expectRefused("full-pipeline", "VK_KHR_ray_tracing_pipeline");
    expectRefused("hybrid-compute+culling=gpu", "drawIndirectCount");
    expectRefused("hybrid-compute+ray-rate=half", "subgroup");
}

TEST_F(Capabilities, TunedCubeMapsDoWithoutIndirectDraws) {
    adapter.capabilities.multiDrawIndirect = false;
    EXPECT_EQ(draw("cubemap-vulkan")->info().cubeMaps, 1);
}

TEST_F(Capabilities, WithoutBlendingOfFullFloatsAForwardPassTakesHalfOnes) {
    adapter.capabilities.floatBlending = false;
    world.panels.back().cutOut = false;
    world.panels.back().opacity = 0.5;
    EXPECT_EQ(draw("hybrid-compute")->info().settings->film, FilmFormat::Rgba32F);
    EXPECT_EQ(draw("hybrid-compute+first-hit=forward")->info().settings->film, FilmFormat::Rgba16F);
    expectRefused("hybrid-compute+first-hit=forward+film=rgba32f", "film=rgba16f");
}

TEST_F(Capabilities, WithoutTimestampsAFrameHasATimeButNoPassHas) {
    adapter.info.timestamps = false;
    draw("hybrid-compute");
    EXPECT_GT(stillFrame.gpuMs, 0.0);
    EXPECT_THAT(stillFrame.passes, testing::IsEmpty());
}

}  // namespace
}  // namespace raygauge::test
