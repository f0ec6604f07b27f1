// How the soft reference is sampled, cached and reported, on a fake GPU.
#include <fstream>
#include <random>
#include <set>

#include "compare_fixture.hpp"
#include "measure/reference_cache.hpp"
#include "measure/yardstick.hpp"
#include "raygauge/report.hpp"
#include "report/formats.hpp"
#include "tests/support/scratch_folder.hpp"

namespace raygauge {
namespace {

namespace fs = std::filesystem;
using test::FakeGpu;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// A frame of the soft reference is grey with noise, which falls as the root of the frames that are kept.
struct SoftReference : test::Compare {
    SoftReference() {
        workload.reference.kind = ReferenceKind::Soft;
        gpu.paint = [this](const FakeGpu::Frame& frame) {
            // This grey is shown as 180 exactly. One between two codes would be rounded away from its noisy mean.
            Image image(frame.settings.width, frame.settings.height, glm::vec4(glm::vec3(0.49641F), 0.0F));
            const SoftSample& sample = frame.options.soft;
            std::mt19937 random(2 * sample.index + sample.sequence);
            const float amplitude = frame.settings.soft ? noise / std::sqrt(sample.kept + 1.0F) : 0.0F;
            for (glm::vec4& pixel : image.pixels)
                pixel += glm::vec4(glm::vec3(random() % 2 == 0 ? amplitude : -amplitude), 0);
            return image;
        };
    }

    [[nodiscard]] size_t framesToDraw(const Workload& wanted, std::optional<Effect> only = {}) {
        gpu.frames.clear();
        std::ignore = referencePicture(bench, wanted, only);
        return gpu.frames.size();
    }

    float noise = 0.02F;
};

TEST_F(SoftReference, SamplesUntilItsHalvesAgree) {
    const ReferencePicture picture = referencePicture(bench, workload);
    EXPECT_GT(picture.info.noiseFlip, 0.005);
    EXPECT_LT(picture.info.noiseFlip, 0.01);
    EXPECT_GT(picture.info.samples, 8U);
    EXPECT_FALSE(picture.warning);
    std::set<std::pair<uint32_t, uint32_t>> drawn;
    for (const FakeGpu::Frame& frame : gpu.frames) drawn.emplace(frame.options.soft.index, frame.options.soft.sequence);
    EXPECT_EQ(drawn.size(), picture.info.samples);
    EXPECT_EQ(*drawn.rbegin(), std::pair(picture.info.samples / 2 - 1, 1U));

    noise *= 2;
    EXPECT_GE(referencePicture(bench, workload).info.samples, 3 * picture.info.samples);
}

TEST_F(SoftReference, TakesTheSamplesThatAreAskedForAndWarnsIfTheyAreTooFew) {
    workload.reference.samples = 3;
    const Report report = run({test::full});
    EXPECT_EQ(report.run.reference->samples, 3U);
    EXPECT_THAT(report.run.warnings, Contains(HasSubstr("has not converged: after 3 samples")));
    workload.reference.samples = 500;
    EXPECT_EQ(framesToDraw(workload), 500U);
    workload.reference.samples = 1;
    EXPECT_THROW(std::ignore = referencePicture(bench, workload), InputError);
}

TEST_F(SoftReference, EachHalfTakesEachPlaceInThePixelEquallyOften) {
    workload.settings.samples = 3;
    workload.reference.samples = 10;
    EXPECT_EQ(referencePicture(bench, workload).info.samples, 12U);
    std::map<std::pair<uint32_t, double>, int> visits;
    for (const FakeGpu::Frame& frame : gpu.frames)
        ++visits[{frame.options.soft.sequence, frame.options.sampleOffset.x}];
    EXPECT_THAT(visits, testing::AllOf(testing::SizeIs(6), testing::Each(testing::Pair(testing::_, 2))));
}

TEST_F(SoftReference, TakesMoreBouncesAndNoOtherRenderingOption) {
    workload.settings = {.width = 32, .height = 32, .bounces = 9, .mirrorRoughness = 0.5F, .lightBudget = 1};
    std::ignore = referencePicture(bench, workload);
    EXPECT_EQ(gpu.frames.back().settings, (Settings{.width = 32,
                                                    .height = 32,
                                                    .bounces = 9,
                                                    .film = FilmFormat::Rgba32F,
                                                    .soft = true,
                                                    .lightBufferMemoryMiB = 0}));
}

TEST_F(SoftReference, AnErrorBelowItsNoiseIsShownAsSuch) {
    const Report report = run({test::full});
    EXPECT_FALSE(report.results[0].isReference);
    ASSERT_LT(report.results[0].error->mean, report.run.reference->noiseFlip);
    EXPECT_THAT(toText(report), HasSubstr(" <0.00"));
    EXPECT_THAT(answer(report), HasSubstr("below the reference's noise"));

    const Report read = parseReport(toJson(report));
    EXPECT_EQ(toJson(read), toJson(report));
    workload.reference.kind = ReferenceKind::Sharp;
    EXPECT_THROW(std::ignore = diff(run({test::full}), read), InputError);
}

struct Cache : SoftReference {
    Cache() {
        bench.cacheFolder = folder.path();
        workload.reference.samples = 4;
    }

    [[nodiscard]] std::vector<fs::path> files() const { return {fs::directory_iterator(folder.path()), {}}; }

    test::ScratchFolder folder;
};

TEST_F(Cache, GivesTheSamePictureWithoutDrawing) {
    const ReferencePicture drawn = referencePicture(bench, workload);
    Scene renamed = test::lampScene();
    renamed.name = "a copy";
    workload.scene = PreparedScene(renamed);
    workload.settings.lightBudget = 1;
    EXPECT_EQ(framesToDraw(workload), 0U);
    const ReferencePicture cached = referencePicture(bench, workload);
    EXPECT_EQ(cached.image.pixels, drawn.image.pixels);
    EXPECT_EQ(cached.info.noiseFlip, drawn.info.noiseFlip);
    EXPECT_EQ(cached.warning, drawn.warning);
}

TEST_F(Cache, MissesAfterAnyChangeToThePicture) {
    ASSERT_GT(framesToDraw(workload), 0U);
    const std::vector<std::function<void(Scene&, Workload&)>> edits{
        [](Scene& scene, Workload&) { scene.meshes[0].primitives[0].positions[1].y += 0.01F; },
        [](Scene& scene, Workload&) { scene.materials[0].roughness = 0.5F; },
        [](Scene& scene, Workload&) { scene.images = {Image8(1, 1)}; },
        [](Scene& scene, Workload&) { scene.images = {Image8(1, 1, glm::u8vec4(1))}; },
        [](Scene& scene, Workload&) { scene.lights[1].radius = 0.3F; },
        [](Scene& scene, Workload&) { scene.nodes[1].transform.translation.x = 0; },
        [](Scene& scene, Workload&) { scene.animations[0].channels[0].values[3] = 1; },
        [](Scene& scene, Workload&) { scene.sky = UniformSky{{0, 0, 1}}; },
        [](Scene& scene, Workload&) { scene.softness.occlusionRadius = 2; },
        [](Scene& scene, Workload&) { scene.falloff.curve = FalloffCurve::Plateau; },
        [](Scene&, Workload& edited) { edited.shot.time = 1; },
        [](Scene&, Workload& edited) { edited.shot.view.worldFromCamera[3].x = 1; },
        [](Scene&, Workload& edited) { edited.shot.view.camera.projection = Perspective{1}; },
        [](Scene&, Workload& edited) { edited.exposure = 1; },
        [](Scene&, Workload& edited) { edited.settings.height = 16; },
        [](Scene&, Workload& edited) { edited.settings.samples = 2; },
        [](Scene&, Workload& edited) { edited.settings.bounces = 8; },
        [](Scene&, Workload& edited) { edited.reference.samples = 6; }};
    for (size_t index = 0; index < edits.size(); ++index) {
        Scene scene = test::lampScene();
        Workload edited = workload;
        edits[index](scene, edited);
        edited.scene = PreparedScene(scene);
        EXPECT_GT(framesToDraw(edited), 0U) << "edit " << index;
    }
    EXPECT_GT(framesToDraw(workload, Effect::Shadows), 0U);
    bench.shaderDigest = 1;
    EXPECT_GT(framesToDraw(workload), 0U);
    bench.device.driver = "2.0";
    EXPECT_GT(framesToDraw(workload), 0U);
}

TEST_F(Cache, ADamagedEntryIsDrawnAgain) {
    ASSERT_GT(framesToDraw(workload), 0U);
    const fs::path file = files().at(0);
    for (const int offset : {9, 25, 5000}) {
        std::fstream(file, std::ios::in | std::ios::out).seekp(offset).put('\x7b');
        EXPECT_GT(framesToDraw(workload), 0U) << offset;
    }
    for (const uintmax_t size : {1000U, 3U}) {
        fs::resize_file(file, size);
        EXPECT_GT(framesToDraw(workload), 0U) << size;
    }
    EXPECT_EQ(framesToDraw(workload), 0U);
}

TEST_F(Cache, KeepsNothingOfAnInterruptedRunAndSurvivesAFolderThatItCannotWrite) {
    workload.reference.samples = 100;
    bench.interrupted = [&] { return gpu.frames.size() >= 5; };
    EXPECT_EQ(referencePicture(bench, workload).info.samples, 6U);
    EXPECT_THAT(files(), testing::IsEmpty());

    bench.interrupted = [] { return false; };
    folder.write("file", "");
    bench.cacheFolder = folder / "file";
    EXPECT_EQ(framesToDraw(workload), 100U);
}

TEST_F(Cache, DropsWhatWasUsedLongestAgo) {
    folder.write("pipelines-0.bin", std::string(10'000, 'x'));
    const ReferenceCache cache(folder.path(), 2200);  // room for two
    const ReferencePicture picture{Image(8, 8)};
    cache.save(1, picture);
    cache.save(2, picture);
    for (const fs::path& file : files()) fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
    ASSERT_TRUE(cache.load(1));
    cache.save(3, picture);
    cache.save(4, {Image(16, 16)});
    EXPECT_THAT((std::array{cache.load(1).has_value(), cache.load(2).has_value(), cache.load(3).has_value(),
                            cache.load(4).has_value()}),
                ElementsAre(true, false, true, false));
    EXPECT_TRUE(fs::exists(folder / "pipelines-0.bin"));
}

/// The picture's red is its shadows, its green its reflections and its blue its occlusion.
struct Causes : test::Compare {
    Causes() {
        gpu.paint = [](const FakeGpu::Frame& frame) {
            const Choices choices = choicesOf(frame.technique, frame.settings);
            glm::vec4 color(0.4F, 0.4F, 0.4F, 0.0F);
            if (choices.shadows != Shadows::Rays) color.r += 0.2F;
            if (choices.reflections != Reflections::Rays || frame.settings.bounces == 0) color.g += 0.2F;
            for (const Effect effect : allEffects) {
                if (frame.settings.soft && frame.options.soft.only.value_or(effect) == effect)
                    color[static_cast<int>(effect)] -= 0.05F;
            }
            return Image(frame.settings.width, frame.settings.height, color);
        };
    }

    [[nodiscard]] Comparison split() const {
        return compare(
            bench, workload,
            {.schedule = {.frames = 3, .warmup = 0},
             .candidates = parseCandidates("full-compute,hybrid-query+shadows=off,full-compute+reflections=sky,"
                                           "full-query+bounces=0,full-pipeline+shadows=off+shadow-memory=8"),
             .explainsErrors = true});
    }
};

TEST_F(Causes, EachChoiceShowsInItsOwnErrorAlone) {
    for (const ReferenceKind kind : {ReferenceKind::Sharp, ReferenceKind::Soft}) {
        workload.reference.kind = kind;
        const auto [report, pictures] = split();
        const std::vector<EffectError>& exact = report.results[0].effectErrors;
        ASSERT_EQ(exact.size(), 3U);
        for (const EffectError& error : exact) EXPECT_EQ(error.flip > 0, kind == ReferenceKind::Soft);
        const std::array culprits{Effect::Shadows, Effect::Reflections, Effect::Reflections, Effect::Shadows};
        for (size_t index = 1; index < report.results.size(); ++index) {
            for (const auto& [effect, flip, noise, heatMap] : report.results[index].effectErrors) {
                const double added = flip - exact.at(static_cast<size_t>(effect)).flip;
                EXPECT_TRUE(effect == culprits.at(index - 1) ? added > 0.1 : added == 0)
                    << index << " " << word(effect);
                EXPECT_TRUE(pictures.contains(heatMap));
            }
        }
        EXPECT_EQ(report.results[4].effectErrors[0].heatMap, report.results[1].effectErrors[0].heatMap);
        EXPECT_EQ(toJson(parseReport(toJson(report))), toJson(report));
    }
}

TEST(Yardstick, ItsPicturesHaveTheirErrors) {
    Image ramp(32, 256);
    for (size_t pixel = 0; pixel < ramp.pixels.size(); ++pixel)
        ramp.pixels[pixel] = glm::vec4(static_cast<float>(pixel >> 5) / 400);
    Comparison comparison;
    addYardstick(ramp, 0.0F, comparison);
    ASSERT_EQ(comparison.report.yardstick.size(), 3U);
    const Image8 reference = toneMap(ramp, 0.0F);
    for (const YardstickMark& mark : comparison.report.yardstick) {
        Image8 picture = comparison.pictures.at(mark.image);
        EXPECT_EQ(picture.at(0, 200), reference.at(0, 200));
        // The last stripe is a dark one.
        for (size_t pixel = 0; pixel < picture.pixels.size(); ++pixel)
            picture.pixels[pixel] = picture.pixels[pixel | 31];
        EXPECT_NEAR(mean(FlipReference(reference).errorOf(picture)), mark.flip, 0.03 * mark.flip);
    }
}

}  // namespace
}  // namespace raygauge
