#include "raygauge/tune.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "fake_gpu.hpp"
#include "measure/tune/gaussian_process.hpp"
#include "raygauge/tune_report.hpp"

namespace raygauge {
namespace {

using test::FakeGpu;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto modelled = std::to_array<std::string_view>(
    {"first-hit", "shadows", "reflections", "bounces", "alpha-test", "range-scale", "shadow-memory"});

/// A made-up GPU and scene, in which the options interact. The second view has more mirrors than the first.
struct Landscape {
    Choices choices;
    Settings settings;
    Backend backend;
    double mirrors;

    Landscape(Technique preset, const Settings& given, bool secondView)
        : choices(choicesOf(preset, given)),
          settings(given),
          backend(preset.backend),
          mirrors(secondView ? 1.5 : 0.3) {}

    [[nodiscard]] double ms() const {
        const double ray =
            (backend == Backend::Compute ? 1.4 : 1.0) * (settings.alphaTest == AlphaTest::Exact ? 1.25 : 1);
        const double lights = settings.rangeScale * settings.rangeScale;
        double ms = std::array{1.6 * ray, 1.0, 0.5 + 1.5 * lights}.at(static_cast<size_t>(choices.firstHit));
        if (choices.shadows == Shadows::Rays) ms += 7 * ray * lights;
        if (choices.shadows == Shadows::Maps) ms += (0.8 + 0.1 * std::sqrt(settings.shadowMemoryMiB)) * lights;
        if (choices.reflections == Reflections::Rays)
            ms += mirrors * ray * std::sqrt(settings.bounces) * (0.5 + lights);
        if (choices.reflections == Reflections::Probes) ms += 0.7;
        return ms;
    }

    /// The share of the light that is missing from the picture.
    [[nodiscard]] double loss() const {
        double loss = 0.5 * std::pow(1 - settings.rangeScale, 2) + 0.025 * static_cast<int>(settings.alphaTest);
        if (choices.shadows == Shadows::Off) loss += 0.3;
        if (choices.shadows == Shadows::Maps) loss += 0.04 + 0.3 / std::sqrt(settings.shadowMemoryMiB);
        const double unreflected =
            choices.reflections == Reflections::SkyOnly ? 1 : (4.0 - settings.bounces) / (4 + 8 * settings.bounces);
        return loss + 0.1 * mirrors * std::max(unreflected, choices.reflections == Reflections::Probes ? 0.4 : 0.0);
    }

    [[nodiscard]] Image picture() const {
        return {settings.width, settings.height, glm::vec4(glm::vec3(static_cast<float>(0.5 * std::exp(-loss()))), 0)};
    }
};

Landscape landscapeOf(const FakeGpu::Frame& frame) {
    return {frame.technique, frame.settings, frame.view.worldFromCamera[3].x > 0};
}

struct Tune : testing::Test {
    FakeGpu gpu;
    Bench bench = gpu.bench();
    Workload workload = test::lampWorkload();
    TuneOptions options{.budgetsMs = {3, 6, 10}, .seconds = 60, .mostTried = 30};
    std::mt19937 random{1};  // NOLINT(bugprone-random-generator-seed): a test must repeat

    Tune() {
        Scene scene = test::lampScene();
        scene.materials[0] = {.metallic = 1, .roughness = 0, .alphaMode = AlphaMode::Mask};
        workload.scene = PreparedScene(std::move(scene));
        workload.settings = {.width = 4, .height = 4};
        options.shots = {{"left", {lookAt({-1, 3, 10}, {0, 0, 0})}}, {"right", {lookAt({1, 3, 10}, {0, 0, 0})}}};
        for (const OptionRow& option : overrideOptions()) {
            if (std::ranges::count(modelled, option.name) == 0)
                options.fixed.push_back({std::string(option.name), option.get({})});
        }
        gpu.lacks = {Backend::Pipeline};
        gpu.paint = [](auto& frame) { return landscapeOf(frame).picture(); };
        gpu.bytes = [](auto& frame) {
            const bool maps = landscapeOf(frame).choices.shadows == Shadows::Maps;
            return uint64_t{20 + (maps ? frame.settings.shadowMemoryMiB : 0)} << 20U;
        };
        // Frames scatter by 4%, one in a hundred is a spike, and the clock wanders by 2%.
        gpu.cost = [this](auto& frame) {
            const double noise = std::normal_distribution(1.0, 0.04)(random) * (random() % 100 == 0 ? 3 : 1);
            return FrameResult{landscapeOf(frame).ms() * noise * (1 + 0.02 * std::sin(gpu.nowMs / 2000))};
        };
    }

    Tuning run() {
        gpu.frames.clear();
        return tune(bench, workload, options);
    }

    struct Truth {
        double ms = 0.0;
        double flip = 0.0;
    };

    [[nodiscard]] Truth truthOf(const Candidate& candidate) const {
        const ImageGrader grader(Landscape(referenceTechnique, workload.settings, false).picture(), 0);
        Truth truth;
        for (const bool secondView : {false, true}) {
            const Landscape landscape(candidate.preset, candidate.applyTo(workload.settings), secondView);
            truth.ms = std::max(truth.ms, landscape.ms());
            truth.flip += grader.grade(landscape.picture()).error.mean / 2;
        }
        return truth;
    }

    [[nodiscard]] std::vector<Candidate> wholeSpace() const {
        const Space space(bench, traitsOf(workload.scene.scene()), {}, options.fixed);
        std::vector<Point> points = space.presets();
        std::set<Point> known(points.begin(), points.end());
        std::vector<Candidate> candidates;
        for (size_t index = 0; index < points.size(); ++index) {
            candidates.push_back(space.candidateAt(points[index]));
            for (const Point& neighbour : space.neighbours(points[index])) {
                if (known.insert(neighbour).second) points.push_back(neighbour);
            }
        }
        return candidates;
    }
};

TEST_F(Tune, WaitsForAGpuThatHasSlowedDownWhileShadersCompiled) {
    double slowUntilMs = 0.0;
    bench.createRenderer = [&, create = bench.createRenderer](Technique technique, auto& scene, auto& settings) {
        gpu.nowMs += 500;
        slowUntilMs = gpu.nowMs + 250;
        return create(technique, scene, settings);
    };
    gpu.cost = [&](auto& frame) { return FrameResult{landscapeOf(frame).ms() * (gpu.nowMs < slowUntilMs ? 3 : 1)}; };
    const Tuning tuning = run();
    ASSERT_EQ(tuning.tried.size(), 30);
    for (const auto& [technique, frameMs, flip, views] : tuning.tried) {
        if (views == 2) {
            EXPECT_NEAR(frameMs / truthOf(parseCandidate(technique)).ms, 1, 0.05) << technique;
        }
    }
}

TEST_F(Tune, AgainstTheSoftReferenceItStartsFromWhatGamesShipAndNamesTheEffects) {
    std::erase_if(options.fixed,
                  [](const Field& fixed) { return fixed.name == "occlusion" || fixed.name == "denoise"; });
    workload.reference = {.kind = ReferenceKind::Soft, .samples = 2};
    options.mostTried = 10;
    options.budgetsMs = {100};
    // Only the two options together pay, and no preset is one step from them.
    gpu.paint = [](auto& frame) {
        const Settings& settings = frame.settings;
        const bool right =
            settings.soft || (settings.occlusion == Occlusion::Rays && settings.denoise == Denoise::Temporal);
        return Image(settings.width, settings.height, glm::vec4(glm::vec3(right ? 0.5F : 0.3F), 0));
    };
    EXPECT_THAT(answer(run()), HasSubstr("reflections, with occlusion. "));
}

TEST_F(Tune, ComesWithinFivePercentOfTheBestAfterTryingAFifth) {
    options.fixed.push_back(parseFixed("tracer=query"));
    const std::vector<Candidate> all = wholeSpace();
    ASSERT_GT(all.size(), 500U);
    std::vector<Truth> truths;
    truths.reserve(all.size());
    for (const Candidate& candidate : all) truths.push_back(truthOf(candidate));
    options.mostTried = std::min<uint32_t>(all.size() / 5, 150);
    options.seconds = 600;

    const Tuning tuning = run();
    EXPECT_LE(tuning.tried.size(), all.size() / 5);
    for (const Tier& tier : tuning.tiers) {
        // The noise puts a p95 about 8% above the true time, and so near the budget it decides either way.
        double best = 1.0;
        for (const Truth& truth : truths) {
            if (1.1 * truth.ms <= tier.budgetMs) best = std::min(best, truth.flip);
        }
        const Truth found = truthOf(parseCandidate(tuning.results().at(tier.result.value()).label));
        EXPECT_LE(found.flip, 1.05 * best) << tier.budgetMs;
        EXPECT_LE(1.04 * found.ms, tier.budgetMs);
    }
}

TEST_F(Tune, SpellsEachTechniqueOnceAndOnlyWithOptionsThatReachIt) {
    std::set<std::string> spellings;
    for (const Candidate& candidate : wholeSpace()) {
        ASSERT_TRUE(spellings.insert(candidate.name).second) << candidate.name;
        for (const Field& given : candidate.overrides)
            ASSERT_TRUE(candidate.isReachedBy(overrideOption(given.name), {})) << candidate.name;
    }
    for (const char* preset : {"full-query", "hybrid-compute", "shadowmap-query", "cubemap-vulkan"})
        EXPECT_TRUE(spellings.contains(preset)) << preset;
}

TEST_F(Tune, KeepsToItsTimeWhereSetUpsAreSlowAndWhereFramesAre) {
    options.mostTried.reset();
    for (const auto& [setUpMs, slowness] : {std::pair{900.0, 1.0}, {50.0, 25.0}}) {
        bench.createRenderer = [this, wait = setUpMs, create = gpu.bench().createRenderer](auto&&... arguments) {
            gpu.nowMs += wait;
            return create(arguments...);
        };
        gpu.cost = [factor = slowness](auto& frame) { return FrameResult{factor * landscapeOf(frame).ms()}; };
        options.budgetsMs = {4 * slowness, 8 * slowness};
        EXPECT_NEAR(run().seconds, 60, 6) << setUpMs;
    }
}

TEST_F(Tune, DoesNotRecommendWhatWasFastOnlyInTheSearch) {
    bool finals = false;
    bench.progress = [&](std::string_view line) { finals = line.starts_with("Final"); };
    gpu.cost = [&](auto& frame) {
        const Landscape landscape = landscapeOf(frame);
        const bool lucky = !finals && landscape.choices.shadows == Shadows::Rays;
        return FrameResult{lucky ? 5.8 : landscape.ms()};
    };
    options.budgetsMs = {6};
    const Tuning tuning = run();
    const auto seemedPerfect = [](const TriedTechnique& each) { return each.flip == 0 && each.frameMs < 6; };
    ASSERT_TRUE(std::ranges::any_of(tuning.tried, seemedPerfect));
    EXPECT_LE(truthOf(parseCandidate(tuning.results().at(tuning.tiers[0].result.value()).label)).ms, 6);
}

TEST_F(Tune, GivesTheFrontInOrderAndTheFastestWhereNothingFits) {
    options.budgetsMs = {100, 0.1, 6, 6};
    const Tuning tuning = run();
    ASSERT_EQ(tuning.tiers.size(), 3U);
    EXPECT_FALSE(tuning.tiers[0].result);
    EXPECT_EQ(tuning.tiers[2].result, tuning.front.back());
    ASSERT_GE(tuning.front.size(), 4U);
    for (size_t point = 1; point < tuning.front.size(); ++point) {
        const Result& faster = tuning.results()[tuning.front[point - 1]];
        const Result& slower = tuning.results()[tuning.front[point]];
        EXPECT_LE(faster.frameMs.p95, slower.frameMs.p95);
        EXPECT_GT(faster.error->mean, slower.error->mean);
        EXPECT_EQ(slower.frameMs.p95, std::max(slower.views.at(0).frameMs.p95, slower.views.at(1).frameMs.p95));
    }
    const std::string fastest = tuning.results()[tuning.front[0]].label;
    EXPECT_THAT(answer(tuning), HasSubstr("Nothing fits 0.1 ms. The fastest technique found is " + fastest));
    EXPECT_THAT(toToml(tuning), testing::AllOf(HasSubstr("[technique.6ms]"), HasSubstr("# Nothing fits 0.1 ms")));
}

TEST_F(Tune, KeepsTheMemoryBudgetAndWhatIsFixed) {
    options.fixed.push_back(parseFixed("shadows=maps"));
    options.budgetBytes = 40U << 20U;
    workload.settings.bounces = 1;
    const Tuning tuning = run();
    ASSERT_FALSE(tuning.front.empty());
    for (const size_t index : tuning.front) EXPECT_LE(tuning.results()[index].renderer.gpuBytes, 40U << 20U);
    EXPECT_THAT(tuning.results()[tuning.front.back()].label, HasSubstr("shadow-memory=16"));
    for (const TriedTechnique& each : tuning.tried) {
        const Candidate candidate = parseCandidate(each.spelling);
        EXPECT_EQ(choicesOf(candidate.preset, candidate.applyTo({})).shadows, Shadows::Maps);
        EXPECT_EQ(candidate.applyTo({}).bounces, 1U);
    }

    options.budgetBytes = 1U << 20U;
    EXPECT_THAT(answer(run()), HasSubstr("No technique fits in 1 MiB. The smallest found is"));
}

TEST_F(Tune, TriesOnlyWhatCanBeTypedAgainAndRaisesTheReferenceToWhatIsFixed) {
    std::erase_if(options.fixed, [](const Field& field) { return field.name == "occlusion"; });
    options.fixed.insert(options.fixed.end(), {parseFixed("occlusion=screen"), parseFixed("bounces=8")});
    const Tuning tuning = run();
    ASSERT_FALSE(tuning.tried.empty());
    for (const TriedTechnique& each : tuning.tried) EXPECT_NO_THROW(validate(parseCandidate(each.spelling)));
    EXPECT_THAT(tuning.comparison.report.referenceSettings, testing::Contains(Field{"bounces", int64_t{8}}));
}

TEST_F(Tune, OffersLightBuffersToTheDriversTracerToo) {
    workload.scene = PreparedScene(test::lampScene());
    std::erase_if(options.fixed, [](const Field& field) { return field.name == "light-buffer-memory"; });
    for (const char* fixed : {"tracer=query", "range_scale=1", "first-hit=rays", "shadows=rays"})
        options.fixed.push_back(parseFixed(fixed));
    EXPECT_THAT(run().tried,
                Contains(testing::Field(&TriedTechnique::spelling, HasSubstr("+light-buffer-memory=256"))));
}

TEST_F(Tune, LeavesOutWhatCannotMatterAndEndsWhenNothingIsLeft) {
    workload.scene = PreparedScene(test::lampScene());
    options.fixed.insert(options.fixed.end(), {parseFixed("range_scale=1"), parseFixed("first-hit=deferred")});
    const Tuning tuning = run();
    EXPECT_THAT(tuning.idle, ElementsAre("reflections", "bounces", "alpha-test"));
    EXPECT_EQ(tuning.tried.size(), 7U);  // shadow rays by two tracers, four sizes of atlas, and no shadows
    EXPECT_LT(tuning.seconds, 50);
}

TEST_F(Tune, RefusesWhatCannotBeDrawnOrRun) {
    EXPECT_THROW(std::ignore = parseFixed("shadows"), InputError);
    EXPECT_THROW(std::ignore = parseFixed("shadows=soft"), InputError);
    options.fixed = {parseFixed("tracer=pipeline"), parseFixed("first-hit=forward"), parseFixed("shadows=rays")};
    EXPECT_THROW(run(), UnsupportedError);
    gpu.lacks.clear();
    EXPECT_THROW(run(), InputError);
}

TEST_F(Tune, SearchesWithRoomForOneContenderAtATime) {
    gpu.mostRenderers = 2;
    const Tuning tuning = run();
    EXPECT_EQ(tuning.tried.size(), 30U);
    EXPECT_TRUE(tuning.comparison.report.skipped.empty());
    EXPECT_TRUE(tuning.tiers.back().result);
}

TEST_F(Tune, GivesTheBestSoFarWhenInterrupted) {
    bench.interrupted = [&] { return gpu.frames.size() > 300; };
    const Tuning tuning = run();
    EXPECT_LT(gpu.frames.size(), 310U);
    EXPECT_TRUE(tuning.comparison.report.run.interrupted);
    EXPECT_FALSE(tuning.confirmed);
    EXPECT_TRUE(tuning.tiers.back().result);
    EXPECT_THAT(gpu.warnings, Contains(HasSubstr("interrupted before its final rounds")));
}

TEST_F(Tune, DoesNotBlameATechniqueForAPulledCable) {
    for (const size_t lastFrame : {200, 250, 300, 350, 400}) {
        bench.interrupted = [&] { return gpu.frames.size() > lastFrame; };
        gpu.cost = [&](auto& frame) {
            return bench.interrupted() ? throw DeviceLostError("unplugged") : FrameResult{landscapeOf(frame).ms()};
        };
        const Tuning tuning = run();
        EXPECT_TRUE(tuning.tiers.back().result);
        EXPECT_THAT(tuning.comparison.report.skipped, testing::IsEmpty()) << lastFrame;
    }
}

TEST_F(Tune, GoesOnWhereOnlyTheDeskCanDrawTheReference) {
    FakeGpu desk;
    desk.paint = gpu.paint;
    gpu.lacks = {Backend::Pipeline, Backend::Compute};
    EXPECT_THROW(run(), UnsupportedError);
    bench.openFallback = [&] { return desk.bench(); };
    const Tuning tuning = run();
    EXPECT_EQ(desk.frames.size(), options.shots.size());
    EXPECT_TRUE(tuning.tiers.back().result);
    EXPECT_THAT(tuning.comparison.report.run.warnings, Contains(HasSubstr("drawn on this machine")).Times(1));
}

TEST_F(Tune, TheModelLearnsWhichOptionMatters) {
    const Space space(bench, traitsOf(workload.scene.scene()), {}, options.fixed);
    const auto valueAt = [&](const Point& point) { return 2.0 * space.candidateAt(point).applyTo({}).rangeScale; };
    std::vector<GaussianProcess::Observation> observations;
    while (observations.size() < 60) {
        if (const auto point = space.mutated(space.presets()[0], 30, random))
            observations.push_back({*point, valueAt(*point), 0.01});
    }
    GaussianProcess model(space);
    for (int fit = 0; fit < 8; ++fit) model.fit({observations.begin(), observations.begin() + 30});
    for (const auto& unseen : std::span(observations).subspan(30))
        EXPECT_NEAR(model.predict(unseen.point).mean, unseen.value, 0.05);
    EXPECT_NEAR((Posterior{1, 2}).expectedImprovement(1), 2 / std::sqrt(2 * std::numbers::pi), 1e-12);
}

}  // namespace
}  // namespace raygauge
