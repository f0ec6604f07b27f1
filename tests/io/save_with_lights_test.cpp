#include "io/codecs.hpp"
#include "io/disk.hpp"
#include "io/gltf/container.hpp"
#include "tests/gltf_file/gltf_file.hpp"
#include "tests/io/file_test.hpp"

namespace raygauge::test {
namespace {

using testing::HasSubstr, testing::ThrowsMessage;

class SaveWithLights : public FileTest {
protected:
    SaveWithLights() {
        file.useMeshoptSquare();
        file.set("/extensions/KHR_lights_punctual/lights", R"([{"type": "point", "range": 9, "extras": {"id": 7}},
            {"type": "spot", "range": 2, "intensity": 0.123456789012}])");
        file.set("/images/0/uri", R"("red%20paint.png")").set("/textures/0/source", "0");
        file.set("/materials/0/emissiveTexture/index", "0").primitive()["material"] = 0;
        file.set("/extras/author", R"("kept")").set("/materials/0/extensions/VENDOR_unknown/value", "[1, {}]");
        folder.write("in/red paint.png", encodePng(red));
        folder.write("in/data.bin", file.binary);
        folder.write("in/scene.glb", file.glb());
        lights = load("in/scene.gltf", file.gltf("data.bin")).lights;
        lights[0].range = 0.3F;
        lights[0].intensity = 40.0F;
        lights[1].range.reset();
    }

    void expectIntact(const std::filesystem::path& output) {
        const Scene scene = loadScene(output);
        EXPECT_EQ(areaFacingZ(firstPrimitive(scene)), 1.0);
        EXPECT_EQ(scene.images.at(0).pixels, red.pixels);
        EXPECT_EQ(scene.falloff.curve, FalloffCurve::PlateauSmooth);
        EXPECT_EQ(glm::vec3(scene.falloff.alpha, scene.falloff.beta, scene.falloff.gamma), glm::vec3(0.5, 0.7, 3));
        EXPECT_TRUE(scene.falloff.absoluteGamma);

        Json json = Json::parse(gltf::splitContainer(readFile(output)).json);
        EXPECT_EQ(json["extensions"]["KHR_lights_punctual"]["lights"], Json::parse(R"([
            {"type": "point", "range": 0.3, "intensity": 40, "extras": {"id": 7}},
            {"type": "spot", "intensity": 0.123456789012}])"));
        EXPECT_EQ(json["extras"]["author"], "kept");
        for (const char* list : {"materials", "meshes", "nodes", "accessors"}) EXPECT_EQ(json[list], file.json[list]);
    }

    GltfFile file;
    Image8 red{1, 1, {255, 0, 0, 255}};
    std::vector<Light> lights;
    Falloff falloff{FalloffCurve::PlateauSmooth, 0.5F, 0.7F, 3.0F, true};
};

TEST_F(SaveWithLights, FromEitherContainerToEitherInAnyFolder) {
    for (const char* input : {"in/scene.gltf", "in/scene.glb"}) {
        for (const char* output : {"in/fit.gltf", "in/fit.glb", "new/deeper/fit.gltf", "fit.GLB"}) {
            SCOPED_TRACE(std::string(input) + " to " + output);
            saveWithLights(folder / input, folder / output, lights, falloff);
            expectIntact(folder / output);
        }
    }
}

TEST_F(SaveWithLights, AGlbStandsAlone) {
    saveWithLights(folder / "in/scene.gltf", folder / "fit.glb", lights, falloff);
    std::filesystem::remove_all(folder / "in");
    expectIntact(folder / "fit.glb");
}

TEST_F(SaveWithLights, NeverOverwritesItsInput) {
    std::filesystem::create_symlink(folder / "in/scene.glb", folder / "link.glb");
    for (const char* output : {"in/scene.glb", "absent/../in/scene.glb", "link.glb", "absent/../link.glb"}) {
        EXPECT_THAT([&] { saveWithLights(folder / "in/scene.glb", folder / output, lights, falloff); },
                    ThrowsMessage<OutputError>(HasSubstr("it is the input")));
    }
    EXPECT_EQ(readFile(folder / "in/scene.glb"), file.glb());
}

TEST_F(SaveWithLights, RefusesLightsThatAreNotTheFiles) {
    lights.emplace_back();
    EXPECT_THAT([&] { saveWithLights(folder / "in/scene.glb", folder / "fit.glb", lights, falloff); },
                ThrowsMessage<InputError>(HasSubstr("the file has 2 lights")));
    EXPECT_FALSE(std::filesystem::exists(folder / "fit.glb"));
}

}  // namespace
}  // namespace raygauge::test
