#include "raygauge/builtin.hpp"
#include "raygauge/files.hpp"
#include "raygauge/flip.hpp"
#include "tests/cubemap/room.hpp"
#include "tests/support/shared_data.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

constexpr Technique byVulkan{Method::CubeMap, Backend::Vulkan};
constexpr Technique byOpenGl{Method::CubeMap, Backend::OpenGl};
constexpr Technique byHybrid{Method::Hybrid, Backend::Compute};

struct Way {
    const char* name;
    Technique technique;
    CubeMapMode mode = CubeMapMode::Tuned;
    GBuffer gbuffer = GBuffer::Visibility;
};

void PrintTo(const Way& way, std::ostream* stream) {
    *stream << way.name;
}

View aim(const glm::dvec3& eye, const glm::dvec3& target, float degrees) {
    return lookAt(eye, target, {.projection = Perspective{glm::radians(degrees)}});
}

// The share of the reference's mirror and glass pixels where the image, mask included, lies outside the values that
// the reference takes within a pixel of there. The reference may be an odd number of times finer.
double strayShare(const Image& image, const Image& reference) {
    constexpr float tolerance = 0.02F;
    const uint32_t scale = reference.width / image.width;
    const uint32_t window = 2 * scale + 1;
    int reflective = 0;
    int stray = 0;
    for (uint32_t y = 1; y + 1 < image.height; ++y) {
        for (uint32_t x = 1; x + 1 < image.width; ++x) {
            const glm::uvec2 centre = glm::uvec2(x, y) * scale + scale / 2;
            glm::vec4 low = reference.at(centre.x, centre.y);
            glm::vec4 high = low;
            if (low.a == 0.0F) continue;
            for (uint32_t i = 0; i < window * window; ++i) {
                const glm::vec4& near = reference.at(centre.x - scale + i % window, centre.y - scale + i / window);
                low = glm::min(low, near);
                high = glm::max(high, near);
            }
            ++reflective;
            stray += glm::distance(glm::clamp(image.at(x, y), low, high), image.at(x, y)) <= tolerance ? 0 : 1;
        }
    }
    EXPECT_GT(reflective, 300) << "the mirror is too small in the picture to tell anything";
    return static_cast<double>(stray) / reflective;
}

bool ran(const FrameResult& frame, std::string_view pass) {
    return std::ranges::count(frame.passes, pass, &PassTime::name) == 1;
}

class Probes : public testing::TestWithParam<Way> {
protected:
    void SetUp() override {
        if (const auto reason = sharedDevice().whyUnsupported(GetParam().technique)) GTEST_SKIP() << *reason;
        settings.cubeMapMode = GetParam().mode;
        settings.gbuffer = GetParam().gbuffer;
    }

    [[nodiscard]] Rig rigFor(const Scene& scene) const {
        return {GetParam().technique, PreparedScene(scene), settings};
    }

    [[nodiscard]] Image traced(const Rig& rig, const View& view) const {
        Settings finer = settings;  // so that no wall's corner falls between its samples
        finer.width *= 3;
        finer.height *= 3;
        return sharedDevice().createRenderer(byRaysAlone, rig.prepared, finer)->render(rig.pose, view);
    }

    Settings settings{
        .width = 64, .height = 64, .shadowMemoryMiB = 1, .probeSize = 128, .reflections = Reflections::Probes};
};

TEST_P(Probes, AMirrorBallShowsAllSixWallsAsRaysDo) {
    Scene scene = room();
    addBall(scene, {0, 0, 0}, 0.1F);
    settings.probeSize = Settings().probeSize;
    Rig rig = rigFor(scene);
    for (const glm::dvec3 eye : {glm::dvec3(1.0, 0.8, 1.2), glm::dvec3(-1.2, -0.9, -0.9)}) {
        const View view = aim(eye, {0, 0, 0}, 7.0F);
        EXPECT_EQ(strayShare(rig.render(view), traced(rig, view)), 0.0);
    }
    EXPECT_EQ(rig.drawFrame(aim({0, 0, 1}, {0, 0, 0}, 7.0F), {.countRays = true}).rays.secondary, 0U);
}

TEST_P(Probes, AFlatMirrorIsCorrectedForParallax) {
    Scene scene = room();
    addObject(scene, shapes::quad({0, -1.9F, 0}, {2.5F, 0, 0}, {0, 0, -3}), silver, {.movable = true});
    const Rig rig = rigFor(scene);
    const View view = aim({1.5, 1.0, 4.0}, {0, -1.9, 0}, 60.0F);
    EXPECT_LT(strayShare(rig.render(view), traced(rig, view)), 0.005);
}

TEST_P(Probes, AMovingObjectMovesInTheReflectionInTheSameFrame) {
    Scene scene = room();
    addBall(scene, {0, 0, 0}, 0.1F);
    const uint32_t crate = addCrate(scene, {1.5, 0, 1.0}, 0.6F, paint({1, 1, 1}));
    Rig rig = rigFor(scene);
    const View view = aim({0, 0, 1.7}, {0, 0, 0}, 7.0F);
    const Image before = rig.render(view);
    EXPECT_FALSE(ran(rig.drawFrame(view), "cube maps"));

    rig.pose.place(crate, {{-1.5, 0.5, 1.0}});
    EXPECT_TRUE(ran(rig.drawFrame(view), "cube maps"));
    const Image reference = traced(rig, view);
    EXPECT_LT(strayShare(rig.renderer->image(), reference), 0.005);
    EXPECT_GT(strayShare(before, reference), 0.05);
}

TEST_P(Probes, MirrorsSeeEachOtherInAStillImageWhateverCameBefore) {
    Scene scene = room();
    const uint32_t first =
        addObject(scene, shapes::quad({0, 0, -1}, {1.5F, 0, 0}, {0, 1.5F, 0}), silver, {.movable = true});
    addObject(scene, shapes::quad({0, 0, 2}, {0, 1.5F, 0}, {1.5F, 0, -1.5F}), silver);
    settings.probeSize = Settings().probeSize;
    Rig rig = rigFor(scene);
    // The first mirror's map holds the second as seen from the first's centre, so look at that part of it.
    const View view = aim({0.02, 0, -0.8}, {0, 0, -1}, 30.0F);
    const Image settled = rig.render(view);
    EXPECT_LT(strayShare(settled, traced(rig, view)), 0.02);

    rig.pose.place(first, {{0.5, 0.3, 0}});
    rig.drawFrame(view);
    rig.pose.place(first, {});
    EXPECT_TRUE(rig.render(view).pixels == settled.pixels);
}

TEST_P(Probes, MirrorsThatShareAProbeStillShowTheRoom) {
    Scene scene = room();
    for (const glm::dvec3 centre : {glm::dvec3(-0.12, 0, 0), glm::dvec3(0.12, 0, 0), glm::dvec3(2, 2, -3)})
        addBall(scene, centre, 0.1F);
    settings.probes = 2;
    const Rig rig = rigFor(scene);
    EXPECT_EQ(rig.renderer->info().cubeMaps, 2U);
    const View view = aim({0, 0.4, 2}, {0, 0, 0}, 13.0F);
    EXPECT_LT(strayShare(rig.render(view), traced(rig, view)), 0.05);  // each misses the other
}

TEST_P(Probes, AGlassBallTurnsTheRoomOverAsRaysDo) {
    Scene scene = room();
    addBall(scene, {0, 0, 0}, 0.3F, {.roughness = 0.0F, .transmission = 1.0F, .volume = true});
    const Rig rig = rigFor(scene);
    const View view = aim({0.5, 0.3, 2}, {0, 0, 0}, 18.0F);
    EXPECT_LT(strayShare(rig.render(view), traced(rig, view)), 0.05);
}

// The crate stays in the +X face, and its shadow falls in others.
TEST_P(Probes, AShadowOrALightThatChangesIsRedrawnInTheFacesThatSeeIt) {
    Scene scene{.sky = UniformSky{glm::vec3(0.1F)}};
    addObject(scene, shapes::quad({0, -1, 0}, {4, 0, 0}, {0, 0, -4}), {});
    addBall(scene, {0, 0, 0}, 0.1F);
    const uint32_t crate = addCrate(scene, {2, 0.3, 0}, 0.3F, {});
    addLight(scene, {.intensity = 50.0F}, {.transform = {{3.5, 1.2, 0}}});
    Rig rig = rigFor(scene);
    const View view = aim({0, -0.6, 1.6}, {0, 0, 0}, 7.0F);
    Image before = rig.render(view);
    for (const bool dimming : {false, true}) {
        if (dimming)
            rig.pose.setLight(0, {.intensity = 20.0F});
        else
            rig.pose.place(crate, {{2, 0.3, 0.6}});
        rig.drawFrame(view);
        const Image updated = rig.renderer->image();
        EXPECT_GT(strayShare(updated, before), 0.005);
        before = rig.render(view);
        EXPECT_TRUE(updated.pixels == before.pixels);
    }
}

TEST_P(Probes, TurningTowardsManyMoreDrawsShowsThemAtOnce) {
    Scene scene = room();
    addBall(scene, {0, 0, -3}, 0.5F);
    for (int i = 0; i < 40; ++i)
        addCrate(scene, glm::dvec3(glm::ivec3(i % 8, i / 8, 10)) * 0.3 - 0.8, 0.1F, paint({1, 1, 1}));
    settings.updates = Updates::All;
    const Rig turning = rigFor(scene);
    const View crowded = aim({0, 0, -1}, {0, 0, 1}, 60.0F);
    turning.renderer->submit(turning.pose, aim({0, 0, -1}, {0, 0, -3}, 5.0F), {});
    turning.renderer->submit(turning.pose, crowded, {});
    turning.renderer->finish();
    EXPECT_TRUE(ran(turning.renderer->finish(), "cube maps"));
    EXPECT_TRUE(turning.renderer->image().pixels == rigFor(scene).render(crowded).pixels);
}

INSTANTIATE_TEST_SUITE_P(, Probes,
                         testing::Values(Way{"vulkan", byVulkan}, Way{"vulkan_classic", byVulkan, CubeMapMode::Classic},
                                         Way{"opengl", byOpenGl}, Way{"opengl_classic", byOpenGl, CubeMapMode::Classic},
                                         Way{"hybrid", byHybrid},
                                         Way{"hybrid_packed", byHybrid, CubeMapMode::Tuned, GBuffer::Packed}),
                         testing::PrintToStringParamName());

void expectTheApisToAgree(Scene scene) {
    if (const auto reason = sharedDevice().whyUnsupported(byOpenGl)) GTEST_SKIP() << *reason;
    const PreparedScene prepared(std::move(scene));
    const Settings settings{.width = 160, .height = 90, .bounces = 2, .shadowMemoryMiB = 4, .probeSize = 32};
    const Rig vulkan(byVulkan, prepared, settings);
    const View view = defaultView(vulkan.pose, 16.0 / 9.0);
    const ImageGrader grader(vulkan.render(view), prepared.exposure());
    const double flip = grader.grade(Rig(byOpenGl, prepared, settings).render(view)).error.mean;
    testing::Test::RecordProperty("flip", std::to_string(flip));
    EXPECT_LT(flip, 0.01);
}

TEST(TheTwoApis, AgreeOnTheMirrorScene) {
    expectTheApisToAgree(mirrorScene());
}

TEST(TheTwoApis, AgreeOnSponza) {
    SKIP_WITHOUT_SHARED_DATA();
    expectTheApisToAgree(loadScene(sharedData() / "scenes/sponza/sponza-32.gltf"));
}

}  // namespace
}  // namespace raygauge::test
