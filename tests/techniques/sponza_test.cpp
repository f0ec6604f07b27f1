#include <fmt/core.h>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <map>

#include "raygauge/files.hpp"
#include "raygauge/flip.hpp"
#include "tests/support/shared_data.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

constexpr Settings sponzaSettings{.width = 320, .height = 180};

class Sponza : public TechniqueTest {
protected:
    void SetUp() override {
        SKIP_WITHOUT_SHARED_DATA();
        TechniqueTest::SetUp();
    }
};

const PreparedScene& matteSponza() {
    static const PreparedScene prepared = [] {
        Scene scene = loadScene(sharedData() / "scenes/sponza/sponza-matte.gltf");
        scene.sky = UniformSky{};
        return PreparedScene(std::move(scene));
    }();
    return prepared;
}

struct Disagreement {
    double relativeL1 = 0.0;
    double shareOfPixelsOff = 0.0;
};

Disagreement compare(const Image& image, const Image& reference) {
    double error = 0.0;
    double total = 0.0;
    double off = 0.0;
    for (size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
        const glm::dvec3 expected = reference.pixels.at(pixel);
        const glm::dvec3 difference = glm::abs(glm::dvec3(image.pixels[pixel]) - expected);
        error += difference.r + difference.g + difference.b;
        total += expected.r + expected.g + expected.b;
        if (glm::any(glm::greaterThan(difference, 0.02 * expected + 0.001))) ++off;
    }
    return {error / total, off / static_cast<double>(image.pixels.size())};
}

TEST_P(Sponza, DirectLightMatchesCycles) {
    const Rig rig(GetParam(), matteSponza(), sponzaSettings);
    const std::vector<uint32_t> cameras = cameraNodes(rig.pose.scene());
    ASSERT_EQ(cameras.size(), 3);
    for (const uint32_t node : cameras) {
        const View view = viewFromNode(rig.pose, node);
        const Image reference =
            loadImage(sharedData() / fmt::format("references/sponza-matte-{}.pfm", view.camera.name));
        const Disagreement found = compare(rig.render(view), reference);
        RecordProperty(view.camera.name,
                       fmt::format("L1 {:.4f}, off {:.4f}", found.relativeL1, found.shareOfPixelsOff));
        EXPECT_LT(found.relativeL1, tracesShadows() ? 0.006 : 0.05) << view.camera.name;
        if (tracesShadows()) {
            EXPECT_LT(found.shareOfPixelsOff, 0.04) << view.camera.name;
        }
    }
}

Image8 drawBenchmark(Technique technique, const Settings& settings) {
    static const PreparedScene prepared(loadScene(sharedData() / "scenes/sponza/sponza-32.gltf"));
    const Rig rig(technique, prepared, settings);
    return toneMap(rig.render(defaultView(rig.pose, 16.0 / 9)), prepared.exposure());
}

/// Drawn once, however many tests ask.
const Image8& benchmarkPicture(Technique technique) {
    static std::map<std::string, Image8> pictures;
    Image8& picture = pictures[name(technique)];
    if (picture.pixels.empty()) picture = drawBenchmark(technique, sponzaSettings);
    return picture;
}

double flipFrom(Technique reference, const Image8& picture, const std::string& label) {
    const double error = mean(FlipReference(benchmarkPicture(reference)).errorOf(picture));
    testing::Test::RecordProperty(label, fmt::format("FLIP {:.4f}", error));
    return error;
}

/// A software driver takes most of a minute over the benchmark's 192 shadow maps, so one technique stands for the five.
bool isSlow(Technique technique) {
    const bool drawsMaps = technique.method == Method::ShadowMap || technique.method == Method::CubeMap;
    return drawsMaps && technique.backend != Backend::Compute && sharedDevice().info().software && !runsAllTests();
}

TEST_P(Sponza, TechniquesAgree) {
    const auto [method, backend] = GetParam();
    if (GetParam() == byRaysAlone) GTEST_SKIP() << "is the reference";
    if (isSlow(GetParam())) GTEST_SKIP() << "runs with --all";
    const Image8& picture = benchmarkPicture(GetParam());

    const std::map<Method, double> mostFromRays{
        {Method::Full, 0.002}, {Method::Hybrid, 0.002}, {Method::ShadowMap, 0.04}, {Method::CubeMap, 0.05}};
    EXPECT_LT(flipFrom(byRaysAlone, picture, name(byRaysAlone)), mostFromRays.at(method));

    const Technique sibling{method, method == Method::CubeMap ? Backend::Vulkan : Backend::Compute};
    if (backend != sibling.backend) {
        EXPECT_LT(flipFrom(sibling, picture, name(sibling)), 0.002);
    }
}

TEST_P(Sponza, TheTileFriendlyPathAgreesWithEitherGBuffer) {
    if (GetParam().method != Method::Hybrid || GetParam().backend == Backend::Pipeline) GTEST_SKIP() << "not hybrid";
    for (const GBuffer gbuffer : {GBuffer::Visibility, GBuffer::Packed}) {
        Settings settings = sponzaSettings;
        settings.stage = Stage::Fragment;
        settings.gbuffer = gbuffer;
        const std::string label = gbuffer == GBuffer::Packed ? "packed" : "visibility";
        EXPECT_LT(flipFrom(byRaysAlone, drawBenchmark(GetParam(), settings), label), 0.015) << label;
    }
}

FOR_ALL_TECHNIQUES(Sponza);

}  // namespace
}  // namespace raygauge::test
