// Each way to draw an effect, against the soft reference of that effect alone, and what each is known to get wrong.
#include "measure/arrival.hpp"
#include "raygauge/reference.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "tests/support/picture_difference.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

const Material plaster{.baseColor = {0.7F, 0.7F, 0.7F, 1.0F}, .specular = 0.0F};
constexpr uint32_t lampNode = 0;

/// A corner of a court under one wide lamp. Its front is a glossy floor, and a table slides through it.
Scene courtScene() {
    Scene scene{.sky = UniformSky{glm::vec3(0.3F)}, .softness = {.lightRadius = 0.5F, .occlusionRadius = 1.0F}};
    addLight(scene, {.intensity = 25.0F}, {.transform = {{-2, 4, 1}}, .movable = true});
    addObject(scene, shapes::quad({0, 0, -1}, {5, 0, 0}, {0, 0, -2}), plaster);
    addObject(scene, shapes::quad({0, 0, 3}, {5, 0, 0}, {0, 0, -2}), {.metallic = 1.0F, .roughness = 0.3F});
    addObject(scene, shapes::box({-5, 0, -3}, {5, 3, -2.5}), plaster);
    addObject(scene, shapes::box({-2, 0, -0.4}, {-1, 1.5, 0.6}),
              {.baseColor = {0.8F, 0.1F, 0.1F, 1.0F}, .specular = 0.0F});
    const uint32_t table = addObject(scene, shapes::box({-0.7, 0.8, -1.2}, {0.7, 0.9, 0.2}), plaster);
    scene.animations = {{"slide", {{.node = table, .times = {0, 2}, .values = {-0.5F, 0, 0, 2.5F, 0, 0}}}}};
    return scene;
}

double meanDifference(const Image& a, const Image& b) {
    double sum = 0.0;
    for (size_t i = 0; i < a.pixels.size(); ++i)
        sum += glm::dot(glm::vec3(glm::abs(a.pixels[i] - b.pixels[i])), glm::vec3(1.0F / 3));
    return sum / static_cast<double>(a.pixels.size());
}

class Court : public testing::Test {
protected:
    static const Workload& workload() {
        static const Workload court{.scene = PreparedScene(courtScene()),
                                    .settings = {.width = 128, .height = 96, .shadowMemoryMiB = 16, .probeSize = 64},
                                    .shot = {.view = lookAt({0.5, 2.2, 5}, {0, 0.3, 0}), .time = 1.0},
                                    .reference = {ReferenceKind::Soft, 192, Backend::Compute}};
        return court;
    }

    static Rig rigOf(std::string_view spelling) {
        const Candidate candidate = parseCandidate(spelling);
        return {candidate.preset, workload().scene, candidate.applyTo(workload().settings)};
    }

    static Image pictureOf(std::string_view spelling) {
        Rig rig = rigOf(spelling);
        return gradedPicture(*rig.renderer, workload().shot, rig.pose);
    }

    /// As a share of the error of the sharp picture, which lacks the effect.
    static double errorLeftIn(const Image& picture, std::optional<Effect> effect) {
        static const Image sharp = pictureOf("full-compute");
        static std::map<std::optional<Effect>, Image> references;
        if (!references.contains(effect))
            references[effect] = referencePicture(benchOn(sharedDevice()), workload(), effect).image;
        return meanDifference(picture, references[effect]) / meanDifference(sharp, references[effect]);
    }

    static double errorLeftBy(std::string_view spelling, std::optional<Effect> effect) {
        return errorLeftIn(pictureOf(spelling), effect);
    }

    static bool has(Backend tracer) { return !sharedDevice().whyUnsupported({Method::Full, tracer}); }
};

TEST_F(Court, ShadowSamplesConvergeToThePenumbra) {
    EXPECT_LT(errorLeftBy("full-compute+shadow-samples=64", Effect::Shadows), 0.15);
}

TEST_F(Court, ASpatialDenoiserBeatsHardShadowsAndATemporalOneBeatsThat) {
    const double spatial = errorLeftBy("full-compute+shadow-samples=1+denoise=spatial", Effect::Shadows);
    EXPECT_LT(spatial, 0.6 * errorLeftBy("full-compute+shadow-samples=1", Effect::Shadows));
    EXPECT_LT(spatial, 1.0);
    EXPECT_LT(errorLeftBy("full-compute+shadow-samples=1+denoise=temporal", Effect::Shadows), spatial);
}

TEST_F(Court, PcssComesCloserToThePenumbraThanPcf) {
    EXPECT_LT(errorLeftBy("cubemap-vulkan+shadow-filter=pcss", Effect::Shadows),
              0.75 * errorLeftBy("cubemap-vulkan", Effect::Shadows));
}

TEST_F(Court, OcclusionComesByRaysAndFromTheScreen) {
    EXPECT_LT(errorLeftBy("full-compute+occlusion=rays+denoise=spatial", Effect::Occlusion), 0.4);
    EXPECT_LT(errorLeftBy("hybrid-compute+gbuffer=packed+occlusion=screen", Effect::Occlusion), 0.5);
}

TEST_F(Court, AGlossyFloorReflectsByRaysByTheScreenAndByAProbe) {
    const double rays = errorLeftBy("full-compute+glossy-roughness=0.5+denoise=spatial", Effect::Reflections);
    EXPECT_LT(rays, 0.3);
    EXPECT_LT(
        errorLeftBy("hybrid-compute+reflections=screen+glossy-roughness=0.5+denoise=spatial", Effect::Reflections),
        0.5);
    EXPECT_LT(
        errorLeftBy("hybrid-compute+first-hit=forward+reflections=probes+glossy-roughness=0.5", Effect::Reflections),
        0.8);
}

TEST_F(Court, AllThreeAtQuarterRateHalveTheSharpPicturesErrorWithEveryTracer) {
    for (const Backend tracer : {Backend::Pipeline, Backend::Query, Backend::Compute}) {
        if (!has(tracer)) continue;
        const std::string options =
            "+shadow-samples=1+glossy-roughness=0.5+occlusion=rays+ray-rate=quarter+denoise=temporal";
        EXPECT_LT(errorLeftBy(name({Method::Hybrid, tracer}) + options, {}), 0.5) << name(tracer);
    }
}

TEST_F(Court, AForwardPassSamplesAllThreeWithoutBias) {
    Settings settings =
        parseCandidate("hybrid-compute+first-hit=forward+shadow-samples=1+glossy-roughness=0.5+occlusion=rays")
            .applyTo(workload().settings);
    settings.samples = 32;
    Rig rig({Method::Hybrid, Backend::Compute}, workload().scene, settings);
    EXPECT_LT(errorLeftIn(gradedPicture(*rig.renderer, workload().shot, rig.pose), {}), 0.35);
}

TEST_F(Court, TheSameFramesGiveTheSameNoiseWhateverCameBefore) {
    Rig rig = rigOf("full-compute+shadow-samples=1+denoise=temporal");
    const Image first = gradedPicture(*rig.renderer, workload().shot, rig.pose);
    EXPECT_EQ(pixelsThatDiffer(gradedPicture(*rig.renderer, workload().shot, rig.pose), first), 0);
}

TEST_F(Court, HistoryLagsWhileThingsMoveAndGainsWhenTheyStop) {
    Rig rig = rigOf("full-compute+shadow-samples=1+denoise=temporal");
    std::optional<HistoryPictures> history;
    const double onArrival =
        errorLeftIn(gradedPicture(*rig.renderer, workload().shot, rig.pose, &history), Effect::Shadows);
    ASSERT_TRUE(history);
    EXPECT_LT(errorLeftIn(history->settled, Effect::Shadows), 0.8 * onArrival);
    EXPECT_GT(meanDifference(history->settled, history->beforeSettled), 0.0);
}

TEST_F(Court, HistoryIsDroppedWhereTheLightHasJumped) {
    Rig rig = rigOf("full-compute+shadow-samples=1+denoise=temporal");
    rig.pose.setTime(workload().shot.time);
    rig.pose.place(lampNode, {{3, 4, 1}});
    for (int frame = 0; frame < 30; ++frame) rig.drawFrame(workload().shot.view);
    const double before = errorLeftIn(rig.renderer->image(), Effect::Shadows);
    rig.pose.place(lampNode, courtScene().nodes[lampNode].transform);
    rig.drawFrame(workload().shot.view);
    EXPECT_GT(before, 10.0);
    EXPECT_LT(errorLeftIn(rig.renderer->image(), Effect::Shadows), 1.5);
}

TEST_F(Court, AStaleShadowMapShowsOnArrivalAndNotOnceAllIsStill) {
    const Image fresh = pictureOf("cubemap-vulkan");
    Rig rig = rigOf("cubemap-vulkan+shadow-updates=1");
    std::optional<HistoryPictures> history;
    EXPECT_GT(pixelsThatDiffer(gradedPicture(*rig.renderer, workload().shot, rig.pose, &history), fresh, 0.02F), 0);
    EXPECT_EQ(pixelsThatDiffer(history.value().settled, fresh, 0.02F), 0);
}

}  // namespace
}  // namespace raygauge::test
