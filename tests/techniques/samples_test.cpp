// Rasterizers and rays make the same picture of other people's models.
#include <fmt/core.h>

#include <map>

#include "io/disk.hpp"
#include "raygauge/files.hpp"
#include "raygauge/flip.hpp"
#include "tests/support/shared_data.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

namespace fs = std::filesystem;

constexpr Settings sampleSettings{.width = 128, .height = 96, .shadowMemoryMiB = 64};
constexpr double sampleSeconds = 0.7;  // so that whatever is animated has moved

const std::vector<fs::path> everydayModels{
    "samples/gltf/AlphaBlendModeTest/glTF-Binary/AlphaBlendModeTest.glb", "samples/gltf/Fox/glTF-Binary/Fox.glb",
    "samples/gltf/NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb",
    "samples/gltf/TextureTransformTest/glTF/TextureTransformTest.gltf", "scenes/cornell-box/CornellBox-Sphere.obj"};

std::vector<fs::path> models() {
    if (!runsAllTests()) return everydayModels;
    std::vector<fs::path> found;
    for (const auto& entry : fs::recursive_directory_iterator(sharedData())) {
        const std::string extension = extensionOf(entry.path());
        if (extension == ".gltf" || extension == ".glb" || extension == ".obj")
            found.push_back(entry.path().lexically_relative(sharedData()));
    }
    std::ranges::sort(found);
    return found;
}

/// A model, with its picture by rays alone.
struct Sample {
    explicit Sample(const fs::path& model) : prepared(loadScene(sharedData() / model)) {
        Rig rig(byRaysAlone, prepared, sampleSettings);
        rig.pose.setTime(sampleSeconds);
        view = defaultView(rig.pose, 4.0 / 3);
        reference = rig.render(view);

        View past = view;
        past.camera.nearPlane = 1e9F;
        EXPECT_GT(errorOf(rig.render(past), true), 0.002) << "the picture shows only sky";
    }

    /// The mean FLIP.
    [[nodiscard]] double errorOf(Image image, bool inMirrorsToo) const {
        for (size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
            if (!inMirrorsToo && reference.pixels[pixel].a > 0.0F) image.pixels[pixel] = reference.pixels[pixel];
        }
        return ImageGrader(reference, prepared.exposure()).grade(image).error.mean;
    }

    PreparedScene prepared;
    View view;
    Image reference;
};

using Samples = TechniqueTest;

TEST_P(Samples, LookAsTheyDoToRays) {
    SKIP_WITHOUT_SHARED_DATA();
    const Technique technique = GetParam();
    if (technique == byRaysAlone) GTEST_SKIP() << "is the reference";
    if (!runsAllTests() && technique.method != Method::CubeMap &&
        technique != Technique{Method::Hybrid, Backend::Compute})
        GTEST_SKIP() << "runs with --all";

    static std::map<fs::path, Sample> samples;
    for (const fs::path& model : models()) {
        SCOPED_TRACE(model.string());
        const Sample& sample = samples.try_emplace(model, model).first->second;
        Rig rig(technique, sample.prepared, sampleSettings);
        rig.pose.setTime(sampleSeconds);
        // What a cube map gets wrong in a mirror is the error that Raygauge is there to measure.
        const double error = sample.errorOf(rig.render(sample.view), technique.method != Method::CubeMap);
        RecordProperty(model.string(), fmt::format("FLIP {:.4f}", error));
        // The rest include whole buildings, whose many lights leave their shadow maps few texels.
        const double withMaps = std::ranges::count(everydayModels, model) > 0 ? 0.016 : 0.06;
        EXPECT_LT(error, tracesShadows() ? 0.01 : withMaps);
    }
}

FOR_ALL_TECHNIQUES(Samples);

}  // namespace
}  // namespace raygauge::test
