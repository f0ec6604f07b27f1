#include "measure/arrival.hpp"

#include <glm/trigonometric.hpp>

#include "compare_fixture.hpp"
#include "raygauge/report.hpp"
#include "report/formats.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"

namespace raygauge {
namespace {

using test::FakeGpu;

struct Arrival : test::Compare {
    void arrive() {
        const auto renderer =
            bench.createRenderer(test::full, workload.scene, {.width = 4, .height = 4, .denoise = Denoise::Temporal});
        Pose pose(workload.scene.scene());
        gpu.frames.clear();
        std::ignore = gradedPicture(*renderer, workload.shot, pose);
    }

    [[nodiscard]] double speedAt(size_t frame) const {
        return 60 * glm::distance(gpu.frames.at(frame).view.worldFromCamera[3],
                                  gpu.frames.at(frame - 1).view.worldFromCamera[3]);
    }
};

TEST_F(Arrival, TheCameraStepsSidewaysAndTurnsForThirtyFramesUpToTheView) {
    workload.shot = {.view = lookAt({0, 3, 10}, {0, 3, 0}), .time = 2.0};
    arrive();
    ASSERT_EQ(gpu.frames.size(), 30U);
    EXPECT_EQ(gpu.frames.back().view.worldFromCamera, workload.shot.view.worldFromCamera);
    for (size_t frame = 1; frame < 30; ++frame) {
        const auto axis = [&](size_t index) { return glm::dvec3(gpu.frames[index].view.worldFromCamera[2]); };
        EXPECT_NEAR(speedAt(frame), 1.5, 1e-6);
        EXPECT_NEAR(60 * glm::degrees(std::acos(glm::dot(axis(frame), axis(frame - 1)))), 30, 1e-4);
        EXPECT_NEAR(gpu.frames[frame].lastNodePosition.x, 120.0 - 29 + frame, 1e-3);
    }
}

TEST_F(Arrival, AtItsStartTheAnimationRunsBackwardsAndDoesNotWrapAround) {
    arrive();
    EXPECT_NEAR(gpu.frames.at(28).lastNodePosition.x, 1, 1e-3);
    EXPECT_NEAR(gpu.frames.at(29).lastNodePosition.x, 0, 1e-3);
}

TEST_F(Arrival, AWallSlowsTheCamera) {
    Scene scene = test::lampScene();
    addObject(scene, shapes::box({-1, 0, 5}, {-0.3, 9, 15}), {});
    workload.scene = PreparedScene(std::move(scene));
    arrive();
    EXPECT_GT(gpu.frames.front().view.worldFromCamera[3].x, -0.15);
    EXPECT_GT(speedAt(1), 0.1);
}

TEST_F(Arrival, AReportHasTheErrorOnArrivalAndWhenStillAndAClip) {
    // The picture is wrong while the camera moves, and then flickers a little.
    gpu.paint = [this](const FakeGpu::Frame& frame) {
        const size_t count = gpu.frames.size();
        const bool moved = count > 1 && gpu.frames[count - 2].view.worldFromCamera != frame.view.worldFromCamera;
        const float error = moved ? 0.2F : 0.02F * static_cast<float>(1 + count % 2);
        return Image(32, 32, glm::vec4(0.5F - (frame.settings.denoise == Denoise::Temporal ? error : 0.0F)));
    };
    const CompareOptions options{
        .schedule = {.frames = 3, .warmup = 0},
        .candidates = parseCandidates("hybrid-query+shadow-samples=1+denoise=temporal,shadowmap-compute")};
    const auto [report, pictures] = compare(bench, workload, options);
    const Result& temporal = report.results.at(0);
    EXPECT_GT(temporal.error->mean, 2 * temporal.error->still.value());
    EXPECT_GT(temporal.error->flicker.value(), 0.0);
    EXPECT_EQ(pictures.at(temporal.clip).height, 32 * clipFrames);
    EXPECT_THAT(pictureNames(options), testing::Contains(temporal.clip));
    EXPECT_EQ(report.results.at(1).clip, "");
    EXPECT_THAT(toJson(report), testing::HasSubstr("\"flicker\": 0.0,"));
    EXPECT_EQ(toJson(parseReport(toJson(report))), toJson(report));
}

}  // namespace
}  // namespace raygauge
