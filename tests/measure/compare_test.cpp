#include "raygauge/compare.hpp"

#include <gmock/gmock.h>

#include <set>
#include <utility>

#include "compare_fixture.hpp"
#include "raygauge/diff.hpp"
#include "raygauge/report.hpp"
#include "tests/support/file_size_limit.hpp"
#include "tests/support/scratch_folder.hpp"

namespace raygauge {
namespace {

using namespace test;
using testing::HasSubstr;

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

TEST_F(Compare, PlansByWhatAMovingFrameCosts) {
    double lastPlace = 0.0;
    gpu.cost = [&](auto& frame) {
        const bool moved = std::exchange(lastPlace, frame.lastNodePosition.x) != frame.lastNodePosition.x;
        return FrameResult{moved ? 5000.0 : 50.0};
    };
    bench.device.software = true;
    const Result result = run({{Method::CubeMap, Backend::Vulkan}}, {}).results.at(0);
    EXPECT_EQ(result.frameMs.samples, std::vector(6, 5000.0));  // ten would not fit in 45 seconds
    EXPECT_EQ(result.framesInFlight, 1);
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
    EXPECT_EQ(report.results.at(1).batch, 0);
    EXPECT_EQ(report.results.at(2).batch, 1);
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
    EXPECT_THAT(report.run.warnings, testing::IsEmpty());  // the others were still timed together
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

TEST_F(Compare, AnInterruptionAtAnyFrameKeepsWhatWasFinishedAndStartsNothing) {
    size_t timingStart = 0;
    bench.progress = [&](std::string_view line) {
        if (line.starts_with("Timing") && timingStart == 0) timingStart = gpu.frames.size();
    };
    run({full, hybrid, shadowMap});
    for (size_t stop = 1; stop < timingStart + 30; ++stop) {
        gpu.frames.clear();
        bench.interrupted = [&] { return gpu.frames.size() >= stop; };
        const Report report = run({full, hybrid, shadowMap});
        EXPECT_TRUE(report.run.interrupted);
        EXPECT_EQ(report.results.empty(), stop <= timingStart) << stop;
        EXPECT_EQ(report.results.size() + report.skipped.size(), 3);
        for (const Result& result : report.results) EXPECT_EQ(result.frameMs.median, 4) << stop;
        EXPECT_LT(gpu.frames.size(), stop + 15);
    }
}

TEST_F(Compare, ProbesSettleBeforeTimingHoweverShortTheWarmUp) {
    uint32_t redrawsLeft = 0;
    gpu.cost = [&](auto& frame) {
        if (frame.options.redrawMaps) redrawsLeft = frame.settings.bounces;
        if (redrawsLeft == 0) return FrameResult{335};
        --redrawsLeft;
        return FrameResult{.gpuMs = 1828, .mapsMs = 1493};
    };
    bench.device.software = true;
    workload.settings.bounces = 9;
    EXPECT_EQ(run({{Method::CubeMap, Backend::Vulkan}}, {.frames = 3}).results.at(0).gpuMs.max, 335);
}

TEST_F(Compare, QuotesNoP95FromTooFewFrames) {
    gpu.cost = [](auto& frame) { return FrameResult{frame.lastNodePosition.x}; };
    const auto runFor = [&](uint32_t frames, double budgetMs) {
        return compare(bench, workload, {{full}, {.frames = frames, .warmup = 0}, budgetMs}).report;
    };
    EXPECT_THAT(answer(runFor(3, 2.95)),
                testing::AllOf(HasSubstr("No technique fits"), HasSubstr("(slowest of 3: 3.00)")));
    EXPECT_THAT(toText(runFor(19, 99)), HasSubstr("A p95 takes 20 frames, so there is none from 19"));
    EXPECT_THAT(answer(runFor(20, 19.5)), testing::AllOf(HasSubstr("Use full-compute"), HasSubstr("(p95 19.")));
}

TEST_F(Compare, OverridesReachTheirOwnTechniqueAndNeverTheReference) {
    gpu.paint = [](auto& frame) {
        return Image(32, 32, glm::vec4(0.1F * frame.settings.bounces * frame.settings.rangeScale));
    };
    workload.settings.bounces = 0;
    const Report report = runSpelled("full-compute,full-compute+bounces=4,full-compute+bounces=4+range-scale=0.5");
    EXPECT_GT(report.results[0].error->mean, 0.5);
    EXPECT_EQ(report.results[1].error->mean, 0);
    EXPECT_GT(report.results[2].error->mean, 0.1);
    for (const Result& result : report.results) EXPECT_EQ(result.isReference, result.error->mean == 0) << result.label;
    EXPECT_THAT(gpu.warnings, testing::IsEmpty());
}

TEST_F(Compare, ATilersOwnFilmIsNotTheReferences) {
    gpu.defaultFilm = FilmFormat::Rgba16F;
    const Report report = runSpelled("full-compute,full-compute+film=rgba32f");
    EXPECT_THAT(report.results[0].settings, testing::Contains(Field{"film", "rgba16f"}));
    EXPECT_FALSE(report.results[0].isReference);
    EXPECT_TRUE(report.results[1].isReference);
}

TEST_F(Compare, WarnsOfAnOverrideAboveTheReference) {
    workload.settings.bounces = 6;
    EXPECT_THAT(runSpelled("hybrid-query+bounces=6,hybrid-query+mirror-roughness=0.5").run.warnings,
                testing::ElementsAre(HasSubstr("has mirror-roughness 0.5, but the reference only 0.1")));
}

TEST_F(Compare, ATechniqueWithoutRaysNeedsNoTracer) {
    gpu.lacks = {Backend::Query};
    EXPECT_EQ(runSpelled("hybrid-query+shadows=maps+reflections=probes").results.size(), 1);
}

TEST_F(Compare, DifferentTechniquesNeverShareAFile) {
    const std::string longName(300, 'x');
    CompareOptions options{.schedule = {.frames = 1}};
    for (const std::string& name : std::vector<std::string>{"x", "X", "x-flip", "x~2", "reference", "../a/b", "___a_b",
                                                            longName + "1", longName + "2", "full-compute"}) {
        options.candidates.push_back({name, full, {{"bounces", std::ssize(options.candidates)}}});
    }
    const Comparison comparison = compare(bench, workload, options);
    std::set<std::string> files;
    for (const auto& [file, picture] : comparison.pictures) {
        EXPECT_THAT(file, testing::MatchesRegex("[a-z_][a-z0-9_.~-]{0,140}"));
        files.insert(file);
    }
    EXPECT_EQ(files.size(), 1 + 2 * options.candidates.size());
    EXPECT_THAT(pictureNames(options), testing::UnorderedElementsAreArray(files));
    EXPECT_EQ(comparison.report.results.back().heatMap, "full-compute-flip.png");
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

}  // namespace
}  // namespace raygauge
