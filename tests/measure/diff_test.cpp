#include "raygauge/diff.hpp"

#include <random>

#include "compare_fixture.hpp"
#include "drift.hpp"
#include "raygauge/report.hpp"

namespace raygauge {
namespace {

using namespace test;
using testing::Contains;
using testing::HasSubstr;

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

TEST_F(Gate, LeavesOutTheCpusEstimateOfTheGpusTime) {
    const Report before = noisyRun(8.0);
    Report after = before;
    after.results[0].gpuMs = noisyRun(16.0).results[0].gpuMs;
    EXPECT_TRUE(diff(before, after).regressed());
    after.run.device.timestamps = false;
    EXPECT_FALSE(diff(before, after).regressed());
    EXPECT_THAT(diff(before, after).notes, Contains(HasSubstr("gpu_ms is not judged")));
}

TEST_F(Gate, CountsCatchWhatAnEditAdds) {
    workload.exposure.reset();
    Report before = run({full});
    before.results[0].rays = {.primary = 1024, .shadow = 94'370};
    before.results[0].renderer.gpuBytes = 1000;
    Report after = before;
    after.run.scene.lights += 12;
    std::ranges::find(after.run.settings, "exposure", &Field::name)->value = -7.0;
    after.results[0].rays.shadow = 157'862;

    EXPECT_THROW(std::ignore = diff(before, after), InputError);
    EXPECT_FALSE(diff(before, after, {.allowed = {"scene"}}).regressed());
    EXPECT_FALSE(diff(before, after, {.tolerance = 0.7, .counts = true}).regressed());
    const std::string text = toText(diff(before, after, {.counts = true}));
    EXPECT_THAT(text, HasSubstr("full-compute: rays.shadow got worse, from 94,370 to 157,862"));
    EXPECT_THAT(text, HasSubstr("from 2 to 14 lights"));

    after = before;
    after.results[0].rays.secondary = 1;
    EXPECT_TRUE(diff(before, after, {.counts = true}).regressed());
    after = before;
    after.results[0].renderer.gpuBytes = 1100;
    EXPECT_TRUE(diff(before, after, {.counts = true}).regressed());
}

TEST_F(Gate, WithoutTimesAcceptsASlowerMachine) {
    const Report before = noisyRun(8.0);
    Report after = noisyRun(800.0);
    after.run.device.driver = "another";
    EXPECT_FALSE(diff(before, after, {.counts = true, .times = false}).regressed());
    after.results[0].error->mean += 0.01;
    EXPECT_TRUE(diff(before, after, {.counts = true, .times = false}).regressed());
}

TEST(DiffSummary, KeepsNamesAsTextInMarkdown) {
    const Diff result{.changes = {{"a|<b>*@c", "rays.shadow", 1000, 1500, Trend::Worse}, {"d", "flip", 0.1, 0.1}}};
    EXPECT_THAT(toMarkdown(result), testing::StartsWith("### Raygauge: 1 regression\n"));
    EXPECT_THAT(toMarkdown(result),
                HasSubstr(R"(| a\|\<b\>\*@&#8203;c | rays.shadow | 1,000 | 1,500 | +50.0% | WORSE |)"));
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

/// A report of one technique whose ten rounds drift about this time.
Report driftingRun(Drift& drift, double ms) {
    Result result;
    result.gpuMs = result.frameMs = summarize(drift.rounds(10, ms));
    return {.results = {result}};
}

TEST(GateOnADriftingMachine, RaisesFewFalseAlarmsAndStillCatchesASlowdown) {
    Drift drift(0.8, 0.1);
    const auto regresses = [&](double ms) { return diff(driftingRun(drift, 10), driftingRun(drift, ms)).regressed(); };
    EXPECT_LT(shareOf([&] { return regresses(10); }), 0.05);
    EXPECT_GT(shareOf([&] { return regresses(20); }), 0.95);
}

TEST(GateOnADriftingMachine, LearnsFromRepeatsHowFarRunsDiffer) {
    Drift levels(0, 0.1);
    Drift steady(0, 0.001);  // so nothing within a run betrays its level
    const auto run = [&](double ms) { return driftingRun(steady, levels.rounds(1, ms)[0][0]); };
    const auto regresses = [&](double ms, size_t repeats) {
        DiffOptions options;
        std::generate_n(std::back_inserter(options.repeats), repeats, [&] { return run(10); });
        return diff(run(10), run(ms), options).regressed();
    };
    EXPECT_GT(shareOf([&] { return regresses(10, 0); }), 0.25);
    EXPECT_LT(shareOf([&] { return regresses(10, 4); }), 0.04);
    EXPECT_GT(shareOf([&] { return regresses(20, 4); }), 0.95);
}

TEST_F(Gate, DoesNotTrustTwoQuietRunsToSitAtOneLevel) {
    const Report before = run({full});
    gpu.cost = [](auto&) { return FrameResult{4.08, 1}; };
    const Diff result = diff(before, run({full}), {.tolerance = 0});
    EXPECT_FALSE(result.regressed());
    EXPECT_THAT(toText(result), HasSubstr("+2.0%  within the noise"));
}

TEST_F(Gate, KnowsATechniqueByItsSpelling) {
    const Report before = runSpelled("full-compute+bounces=1+shadows=off");
    Report after = runSpelled("full-compute+shadows=off+bounces=1");
    EXPECT_FALSE(diff(before, after).regressed());

    after = runSpelled("full-compute+bounces=2");
    after.results[0].label = before.results[0].label;  // as when a config file's technique is edited
    EXPECT_THAT([&] { std::ignore = diff(before, after); },
                testing::ThrowsMessage<InputError>(HasSubstr("and is 'full-compute+bounces=2'")));
    EXPECT_FALSE(diff(before, after, {.allowed = {"technique"}}).regressed());
}

struct GateAcrossVersions : Compare {
    Report before = run({hybrid});

    /// A run by another version, whose error is higher by this much.
    [[nodiscard]] Report laterRun(double error) const {
        Report report = run({hybrid});
        report.run.version = "99.0.0";
        report.results[0].error->mean += error;
        return report;
    }
};

TEST_F(GateAcrossVersions, AllowsForACorrectedPictureAsFarAsTheReferenceMoved) {
    EXPECT_TRUE(diff(before, laterRun(0.005), {.referenceChange = 0.0}).regressed());
    EXPECT_FALSE(diff(before, laterRun(0.05), {.referenceChange = 0.03}).regressed());
    EXPECT_TRUE(diff(before, laterRun(0.07), {.referenceChange = 0.03}).regressed());
    EXPECT_THAT(toText(diff(before, laterRun(0.005))), HasSubstr("0.0050       -  changed by the version"));
    EXPECT_TRUE(diff(before, laterRun(0.05)).regressed());
}

TEST_F(GateAcrossVersions, JudgesTheTimesButNotTheErrorsOfAnotherDefaultFilm) {
    gpu.defaultFilm = FilmFormat::Rgba16F;
    const Diff result = diff(before, laterRun(0.05));
    EXPECT_FALSE(result.regressed());
    EXPECT_THAT(result.notes, Contains(HasSubstr("hybrid-query.film was 'rgba32f' and is 'rgba16f'")));
    gpu.cost = [](auto&) { return FrameResult{8, 1}; };
    EXPECT_TRUE(diff(before, laterRun(0)).regressed());
}

TEST_F(GateAcrossVersions, DoesNotJudgeMemory) {
    before.results[0].renderer.gpuBytes = 1000;
    Report larger = laterRun(0);
    larger.results[0].renderer.gpuBytes = 2000;
    EXPECT_FALSE(diff(before, larger, {.counts = true}).regressed());
    larger.run.version = before.run.version;
    EXPECT_TRUE(diff(before, larger, {.counts = true}).regressed());
}

TEST_F(GateAcrossVersions, ExcusesOnlyWhatAVersionCanHaveChanged) {
    Report fewer = laterRun(0.05);
    --fewer.run.scene.triangles;
    EXPECT_FALSE(diff(before, fewer).regressed());
    fewer.run.version = before.run.version;
    EXPECT_THROW(std::ignore = diff(before, fewer), InputError);

    workload.exposure = 1.0F;  // given, so not the version's doing
    EXPECT_THROW(std::ignore = diff(before, laterRun(0)), InputError);
}

}  // namespace
}  // namespace raygauge
