#include "raygauge/compare.hpp"

#include <gmock/gmock.h>

#include <random>

#include "fake_gpu.hpp"
#include "raygauge/diff.hpp"
#include "raygauge/report.hpp"
#include "tests/support/file_size_limit.hpp"
#include "tests/support/scratch_folder.hpp"

namespace raygauge {
namespace {

using test::FakeGpu;
using testing::HasSubstr;

constexpr Technique full{Method::Full, Backend::Compute};
constexpr Technique hybrid{Method::Hybrid, Backend::Query};
constexpr Technique shadowMap{Method::ShadowMap, Backend::Compute};

struct Compare : testing::Test {
    FakeGpu gpu;
    Bench bench = gpu.bench();
    Workload workload = test::lampWorkload();

    // NOLINTNEXTLINE(modernize-use-nodiscard): some tests want only the frames
    Report run(std::vector<Technique> techniques, Schedule schedule = {.frames = 20, .warmup = 0}) const {
        return compare(bench, workload, {std::move(techniques), schedule}).report;
    }
};

TEST_F(Compare, FrameTimeIsTheSlowerOfCpuAndGpu) {
    gpu.cost = [](auto& frame) { return frame.technique == full ? FrameResult{4, 1} : FrameResult{2, 7}; };
    const Report report = run({full, hybrid});
    EXPECT_THAT(report.results[0].frameMs.samples, testing::AllOf(testing::SizeIs(20), testing::Each(4.0)));
    EXPECT_THAT(report.results[1].frameMs.samples, testing::AllOf(testing::SizeIs(20), testing::Each(7.0)));
    EXPECT_EQ(report.results[1].gpuMs.median, 2);
    EXPECT_EQ(report.results[1].cpuMs.median, 7);
}

TEST_F(Compare, DriftFallsOnAllAlike) {
    gpu.cost = [&](auto&) { return FrameResult{4 + gpu.nowMs / 500}; };
    const Report report = run({full, hybrid}, {.frames = 100});
    EXPECT_GT(report.results[0].gpuMs.max, 1.5 * report.results[0].gpuMs.min);
    EXPECT_NEAR(ratio(report.results[0].gpuMs, report.results[1].gpuMs).value, 1.0, 0.03);
    EXPECT_THAT(answer(report), HasSubstr("ties with"));
}

TEST_F(Compare, CountsRaysAndRedrawsMapsOutsideTheTimedFrames) {
    gpu.cost = [](auto& frame) {
        if (frame.options.countRays) return FrameResult{.gpuMs = 50, .rays = {1, 2, 3}};
        return frame.options.redrawMaps ? FrameResult{.gpuMs = 13, .mapsMs = 9} : FrameResult{4};
    };
    const Result result = run({shadowMap}).results.at(0);
    EXPECT_EQ(result.gpuMs.max, 4);
    EXPECT_EQ(result.rays.shadow, 2);
    EXPECT_EQ(result.refreshMs, 9);
}

TEST_F(Compare, ARunThatCannotBeSavedLeavesTheLastOneWhole) {
    const test::ScratchFolder folder;
    const auto fileCount = [&] { return std::distance(std::filesystem::directory_iterator(folder.path()), {}); };
    saveComparison(folder.path(), compare(bench, workload, {{full}, {.frames = 2}}));
    const auto before = fileCount();

    const Comparison next = compare(bench, workload, {{full, hybrid}, {.frames = 2}});
    {
        const test::FileSizeLimit roomForPicturesOnly(std::filesystem::file_size(folder / "report.html"));
        EXPECT_THROW(saveComparison(folder.path(), next), OutputError);
    }
    EXPECT_EQ(fileCount(), before);
    EXPECT_EQ(loadReport(folder / "report.json").results.size(), 1);
}

TEST_F(Compare, WaitsForTheClocksToRise) {
    double idleUntilMs = 0.0;
    const auto slowdown = [&] { return gpu.nowMs < idleUntilMs + 250 ? 3.0 : 1.0; };
    gpu.paint = [&](auto&) {
        idleUntilMs = gpu.nowMs += 1000;
        return Image(32, 32);
    };
    gpu.cost = [&](auto&) { return FrameResult{.gpuMs = slowdown(), .mapsMs = slowdown()}; };
    const Report report = run({shadowMap, full}, {});
    EXPECT_EQ(report.results[0].refreshMs, 1);
    EXPECT_EQ(report.results[0].gpuMs.max, 1);
}

TEST_F(Compare, EachTimedFrameAdvancesASixtiethOfASecond) {
    gpu.cost = [](auto& frame) { return FrameResult{frame.lastNodePosition.x}; };
    workload.shot.time = 0.5;
    const std::vector<double> places = run({full}).results.at(0).gpuMs.samples;
    ASSERT_EQ(places.size(), 20);
    for (size_t frame = 0; frame < places.size(); ++frame) EXPECT_NEAR(places[frame], 31.0 + frame, 1e-3);
}

TEST_F(Compare, OrbitCirclesThePivotAndFacesIt) {
    workload.shot.orbitPivot = glm::dvec3(0.0);
    run({full});
    glm::dvec3 least(0.0);
    for (const FakeGpu::Frame& frame : gpu.frames) {
        const glm::dvec3 eye = frame.view.worldFromCamera[3];
        EXPECT_NEAR(std::hypot(eye.x, eye.z), 10, 1e-9);
        EXPECT_NEAR(glm::dot(glm::normalize(eye), glm::dvec3(frame.view.worldFromCamera[2])), 1, 1e-9);
        least = glm::min(least, eye);
    }
    EXPECT_NEAR(least.x, -10, 1e-9);
    EXPECT_NEAR(least.z, -10, 1e-9);
}

TEST_F(Compare, PicksFewFramesOnASlowDevice) {
    EXPECT_EQ(run({full, hybrid}, {}).results[0].frameMs.samples.size(), 200);
    gpu.cost = [](auto&) { return FrameResult{5000}; };
    const Result slow = run({full, hybrid}, {}).results[0];
    EXPECT_THAT(slow.frameMs.samples, testing::ElementsAre(5000, 5000, 5000));
}

TEST_F(Compare, GradesAgainstAnExactReference) {
    workload.settings.lightBudget = 2;
    workload.settings.alphaTest = AlphaTest::Off;
    EXPECT_EQ(run({full}).results.at(0).error->mean, 0.0);
    const Settings& reference = gpu.frames.front().settings;
    EXPECT_FALSE(reference.lightBudget);
    EXPECT_EQ(reference.alphaTest, AlphaTest::Exact);
    EXPECT_EQ(gpu.frames.back().settings.lightBudget, 2);
}

TEST_F(Compare, SkipsWhatTheDeviceLacks) {
    gpu.lacks = {Backend::Query};
    const Report report = run({hybrid, full});
    ASSERT_EQ(report.skipped.size(), 1);
    EXPECT_EQ(report.skipped[0].label + ": " + report.skipped[0].reason, "hybrid-query: no extension");
    EXPECT_THROW(run({hybrid}), UnsupportedError);
}

TEST_F(Compare, TimesInBatchesWhenMemoryIsShort) {
    gpu.mostRenderers = 2;
    const Report report = run({full, hybrid, shadowMap});
    EXPECT_EQ(report.results.size(), 3);
    EXPECT_THAT(report.run.warnings, testing::ElementsAre(HasSubstr("timed in batches")));
    EXPECT_THAT(gpu.warnings, testing::ElementsAre(HasSubstr("timed apart")));
}

TEST_F(Compare, SkipsWhatFitsNotEvenAlone) {
    bench.createRenderer = [create = bench.createRenderer](Technique technique, auto& scene, auto& settings) {
        if (technique == shadowMap) throw DeviceError("out of memory");
        return create(technique, scene, settings);
    };
    const Report report = run({full, shadowMap, hybrid});
    EXPECT_EQ(report.results.size(), 2);
    EXPECT_EQ(report.skipped.at(0).reason, "out of memory");
}

TEST_F(Compare, WarnsWhenOpenGlUsesAnotherGpu) {
    const Technique openGl{Method::CubeMap, Backend::OpenGl};
    EXPECT_THAT(run({openGl}).run.warnings, testing::IsEmpty());
    gpu.openGlDevice = "Fake 500";
    EXPECT_THAT(run({openGl}).run.warnings, testing::ElementsAre(HasSubstr("ANOTHER DEVICE: Fake 500")));
}

TEST_F(Compare, NeverRecommendsOrGatesWhatRanOnAnotherGpu) {
    const Technique openGl{Method::CubeMap, Backend::OpenGl};
    gpu.cost = [](auto& frame) { return FrameResult{frame.technique == full ? 4.0 : 1.0}; };
    const Report here = run({full, openGl});
    EXPECT_THAT(answer(here), HasSubstr("Use cubemap-opengl"));
    gpu.openGlDevice = "Fake 500";
    const Report elsewhere = run({full, openGl});
    EXPECT_THAT(answer(elsewhere), HasSubstr("Use full-compute"));
    EXPECT_THAT([&] { std::ignore = diff(here, elsewhere); },
                testing::ThrowsMessage<InputError>(HasSubstr("device.cubemap-opengl was 'Fake 9000")));
}

TEST_F(Compare, OneRoundShowsNoTie) {
    gpu.cost = [](auto& frame) { return FrameResult{frame.technique == full ? 1.0 : 15.0}; };
    EXPECT_THAT(tiedWithRecommended(run({full, hybrid}, {.frames = 1})), testing::IsEmpty());
}

TEST_F(Compare, AnInterruptionAtAnyFrameKeepsWhatWasFinished) {
    for (size_t stop = 2; stop < 60; ++stop) {
        gpu.frames.clear();
        bench.interrupted = [&] { return gpu.frames.size() >= stop; };
        const Report report = run({full, hybrid, shadowMap});
        EXPECT_TRUE(report.run.interrupted);
        EXPECT_GE(report.results.size(), 1);
        EXPECT_EQ(report.results.size() + report.skipped.size(), 3);
        for (const Result& result : report.results) EXPECT_EQ(result.frameMs.median, 4) << stop;
        EXPECT_LT(gpu.frames.size(), stop + 25);
    }
}

Result resultOf(const char* label, double ms, double flip, double reflective = 0.0) {
    Result result;
    result.label = label;
    result.frameMs = {.median = ms, .p95 = ms + 1};
    result.error = {flip, flip, reflective};
    return result;
}

TEST(Recommendation, IsTheFastestOfTheMostExactThatFit) {
    Report report{.results = {resultOf("exact", 12, 0), resultOf("close", 9, 0.004, 0.01),
                              resultOf("wrong mirror", 5, 0.004, 0.3), resultOf("rough", 2, 0.05)}};
    const auto choice = [&](double budget) {
        report.budgetMs = budget;
        return recommended(report) != nullptr ? recommended(report)->label : "none";
    };
    EXPECT_EQ(choice(16.7), "close");
    EXPECT_EQ(choice(9.5), "wrong mirror");  // the median fits, but the p95 does not
    EXPECT_EQ(choice(4), "rough");
    EXPECT_EQ(choice(1), "none");
    EXPECT_THAT(answer(report), HasSubstr("No technique fits the budget of 1 ms"));
}

struct Gate : Compare {
    std::mt19937 random{7};  // NOLINT(bugprone-random-generator-seed): a test must repeat

    /// Frames scatter by 5%, one in fifty is a spike, and the clock wanders by 1%.
    Report noisyRun(double ms, double growthPerFrame = 0.0) {
        const double phase = std::uniform_real_distribution(0.0, 6.0)(random);
        gpu.cost = [&](auto& frame) {
            const double view = 1 + growthPerFrame * frame.lastNodePosition.x;
            const double spike = random() % 50 == 0 ? 3 : 1;
            const double clock = 1 + 0.01 * std::sin(phase + gpu.nowMs / 300);
            return FrameResult{std::normal_distribution(ms, 0.05 * ms)(random) * view * spike * clock};
        };
        gpu.frames.clear();
        return run({full}, {});
    }
};

TEST_F(Gate, PassesNoiseAndCatchesATenPercentSlowdown) {
    for (int trial = 0; trial < 30; ++trial) {
        const Report before = noisyRun(8.0);
        EXPECT_FALSE(diff(before, noisyRun(8.0)).regressed());
        EXPECT_FALSE(diff(before, noisyRun(7.0)).regressed());
        EXPECT_TRUE(diff(before, noisyRun(8.8)).regressed());
        EXPECT_FALSE(diff(before, noisyRun(8.8), {.tolerance = 0.2}).regressed());
    }
}

TEST_F(Gate, DoesNotTakeAMovingViewForNoise) {
    constexpr double growthPerFrame = 0.001;
    for (int trial = 0; trial < 30; ++trial) {
        const Report before = noisyRun(8.0, growthPerFrame);
        EXPECT_FALSE(diff(before, noisyRun(8.0, growthPerFrame)).regressed());
        EXPECT_TRUE(diff(before, noisyRun(8.8, growthPerFrame)).regressed());
    }
}

TEST_F(Gate, CatchesAWorsePictureAndALostTechnique) {
    const Report before = run({full, hybrid});
    EXPECT_TRUE(diff(before, run({full})).regressed());
    Report after = before;
    after.results[1].error->mean += 0.0001;
    EXPECT_FALSE(diff(before, after).regressed());
    after.results[1].error->mean += 0.01;
    EXPECT_TRUE(diff(before, after).regressed());
}

TEST_F(Gate, RefusesUnlikeRunsByName) {
    const Report before = run({full});
    workload.settings.bounces = 2;
    bench.device.driver = "2.0";
    const Report after = run({full});
    EXPECT_THAT([&] { std::ignore = diff(before, after); },
                testing::ThrowsMessage<InputError>(testing::AllOf(HasSubstr("device.driver was '1.0' and is '2.0'"),
                                                                  HasSubstr("settings.bounces was '4' and is '2'"))));
    EXPECT_FALSE(diff(before, after, {.allowed = {"device.driver", "settings"}}).regressed());
}

}  // namespace
}  // namespace raygauge
