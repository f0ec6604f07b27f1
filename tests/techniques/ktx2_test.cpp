// KTX2 textures, sampled in whichever block format the device has.
#include <numbers>

#include "tests/ktx2_files/ktx2_files.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/techniques/card_row.hpp"

namespace raygauge::test {
namespace {

class Ktx2 : public CardRow {
protected:
    void SetUp() override {
        if (!RAYGAUGE_KTX2) GTEST_SKIP() << "this build lacks the transcoder";
        CardRow::SetUp();
    }

    /// Loads one of the test files as this kind of glTF texture, and adds its image to the scene.
    Texture texture(const std::string& name, const char* slot = "emissiveTexture") {
        GltfFile file;
        file.json["materials"][0][slot]["index"] = addKtx2Texture(file, ktx2File(name));
        file.primitive()["material"] = 0;
        folder.write("a.glb", file.glb());
        const Scene loaded = loadScene(folder / "a.glb");
        scene.compressedImages.push_back(loaded.compressedImages.at(0));
        return {.image = add(scene.images, loaded.images.at(0))};
    }

    /// Adds a card that must come out in this colour.
    void expectCard(const Material& material, const glm::vec3& color) {
        addObject(scene, card(), material, cardNode(add(expected, color)));
    }

    ScratchFolder folder;
    Scene scene{.sky = UniformSky{}};
    std::vector<glm::vec3> expected;
};

/// The part of the texture from this corner on, and of this size.
Texture window(Texture texture, const glm::vec2& corner, float size) {
    texture.transform = {{size, 0}, {0, size}, corner};
    return texture;
}

TEST_P(Ktx2, ColoursMipsAlphaAndTwoChannelNormals) {
    constexpr float midGrey = 0.216F;  // sRGB 128
    for (const char* name : {"quarters-etc1s", "quarters-uastc-zstd", "quarters-uastc-zstd-no-mips"}) {
        const Texture quarters = texture(name);
        expectCard({.unlit = true, .baseColorTexture = window(quarters, {0.6F, 0.1F}, 0.05F)}, {0, 1, 0});
        expectCard({.unlit = true, .baseColorTexture = window(quarters, {0.6F, 0.6F}, 0.3F)}, glm::vec3(midGrey));
        expectCard({.unlit = true, .baseColorTexture = window(quarters, {0, 0}, 999)}, glm::vec3((1 + midGrey) / 4));
    }
    for (const char* name : {"cut-out-etc1s", "cut-out-uastc"}) {
        const Texture cutOut = texture(name);
        Material material{.alphaMode = AlphaMode::Mask, .unlit = true};
        material.baseColorTexture = window(cutOut, {0.1F, 0.1F}, 0.2F);
        expectCard(material, {0, 1, 0});
        material.baseColorTexture = window(cutOut, {0.7F, 0.7F}, 0.2F);
        expectCard(material, {0, 0, 0});
    }
    // The normal is (0.6, 0, 0.8), and the sun is towards (0.8, 0, 0.6).
    addLight(scene, {.type = LightType::Directional, .intensity = std::numbers::pi_v<float>},
             {.transform = aimed({0.8, 0, 0.6}, {0, 0, 0})});
    for (const char* name : {"normal-rrrg-etc1s", "normal-rrrg-uastc"}) {
        expectCard({.specular = 0.0F, .normalTexture = texture(name, "normalTexture")}, glm::vec3(0.96F));
    }

    const auto cards = static_cast<uint32_t>(expected.size());
    const Image image = drawCards(scene, cards);
    for (uint32_t index = 0; index < cards; ++index) EXPECT_TRUE(cardIs(image, index, expected[index], 0.04F));
}

TEST_P(Ktx2, TexturesStayCompressedOnTheDevice) {
    addObject(scene, card(), {.unlit = true, .baseColorTexture = texture("quarters-uastc-zstd")});
    const uint64_t compressed = rendererForCards(PreparedScene(scene), 1)->info().gpuBytes;
    scene.compressedImages.clear();
    const uint64_t plain = rendererForCards(PreparedScene(scene), 1)->info().gpuBytes;
    // One byte a texel in place of four. Drivers pad the smaller mips as they please.
    EXPECT_GE(plain, compressed + 3 * 256 * 256);
}

// All the Vulkan techniques share their textures, so one that traces and one that rasterizes stand for them.
INSTANTIATE_TEST_SUITE_P(, Ktx2,
                         testing::Values(byRaysAlone, Technique{Method::CubeMap, Backend::Vulkan},
                                         Technique{Method::CubeMap, Backend::OpenGl}),
                         parameterName);

}  // namespace
}  // namespace raygauge::test
