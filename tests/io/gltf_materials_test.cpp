#include "io/codecs.hpp"
#include "io/gltf/base64.hpp"
#include "tests/gltf_file/gltf_file.hpp"
#include "tests/io/file_test.hpp"

namespace raygauge::test {
namespace {

using glm::u8vec4, glm::vec2, glm::vec3, glm::vec4;
using testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

const Image8 red(1, 1, {255, 0, 0, 255});
const Image8 green(1, 1, {0, 255, 0, 255});

class GltfMaterials : public FileTest {
protected:
    Scene withMaterial(std::string_view material) {
        file.set("/materials/0", material).primitive()["material"] = 0;
        return load("scene.glb", file.glb());
    }

    GltfFile file;
};

TEST_F(GltfMaterials, APrimitiveWithoutOneGetsTheDefault) {
    const Material material = load("scene.glb", file.glb()).materials.at(0);
    EXPECT_EQ(material.baseColor, vec4(1));
    EXPECT_EQ(material.metallic, 1.0F);
    EXPECT_EQ(material.roughness, 1.0F);
}

TEST_F(GltfMaterials, FactorsOfTheCoreAndOfEachExtension) {
    const Material material = withMaterial(R"({
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0.25], "metallicFactor": 0.5, "roughnessFactor": 1.001},
        "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.75, "doubleSided": true,
        "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 8}, "KHR_materials_ior": {"ior": 2},
            "KHR_materials_specular": {"specularFactor": 0, "specularColorFactor": [2, 1, 0]},
            "KHR_materials_transmission": {"transmissionFactor": 0.5}, "KHR_materials_unlit": {},
            "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 3, "attenuationColor": [0, 1, 0]}}})")
                                  .materials.at(0);
    EXPECT_EQ(material.baseColor, vec4(1, 0.5, 0, 0.25));
    EXPECT_EQ(vec4(material.metallic, material.roughness, material.ior, material.transmission), vec4(0.5, 1, 2, 0.5));
    EXPECT_EQ(material.emission, vec3(8, 4, 0));
    EXPECT_EQ(material.alphaMode, AlphaMode::Mask);
    EXPECT_EQ(material.alphaCutoff, 0.75F);
    EXPECT_EQ(vec4(material.specularColor, material.specular), vec4(2, 1, 0, 0));
    EXPECT_EQ(vec4(material.attenuationColor, material.attenuationDistance), vec4(0, 1, 0, 3));
    EXPECT_TRUE(material.doubleSided && material.unlit && material.volume);
    EXPECT_FALSE(withMaterial(R"({"extensions": {"KHR_materials_volume": {}}})").materials[0].volume);
}

TEST_F(GltfMaterials, SamplerAndTransform) {
    file.addTexture(red);
    file.set("/textures/0/sampler", "0");
    file.set("/samplers/0", R"({"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648})");
    constexpr std::string_view material = R"({"occlusionTexture": {"index": 0, "strength": 0.5, "extensions":
        {"KHR_texture_transform": {"offset": [10, 20], "rotation": 1.5707963, "scale": [2, 3], "texCoord": 1}}}})";
    const Texture texture = withMaterial(material).materials[0].occlusionTexture.value();
    EXPECT_EQ(texture.sampler, Sampler(Filter::Nearest, Filter::Linear, Filter::Nearest, Wrap::Clamp, Wrap::Mirror));
    EXPECT_EQ(texture.uvSet, 1U);
    EXPECT_LT(glm::distance(texture.transform * vec3(1, 1, 1), vec2(13, 18)), 1e-5F);
    file.set("/samplers/0/minFilter", "9729");
    EXPECT_EQ(withMaterial(material).materials[0].occlusionTexture.value().sampler.mip, std::nullopt);
}

TEST_F(GltfMaterials, AThirdUvSetTakesAFreePlace) {
    file.addTexture(red);
    file.attribute("TEXCOORD_2") = file.addFloats("VEC2", {5, 6, 0, 0, 0, 0});
    const Scene scene =
        withMaterial(R"({"occlusionTexture": {"index": 0, "texCoord": 2}, "emissiveTexture": {"index": 0}})");
    EXPECT_EQ(scene.materials[0].occlusionTexture.value().uvSet, 1U);
    EXPECT_EQ(firstPrimitive(scene).uvs[1].at(0), vec2(5, 6));
    EXPECT_EQ(scene.images.size(), 1U);
}

TEST_F(GltfMaterials, SpecularGlossinessIsConverted) {
    file.addTexture(Image8(1, 1, {10, 20, 30, 200}));
    const Scene scene = withMaterial(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {
        "diffuseFactor": [0.5, 0, 0, 1], "specularFactor": [1, 0.04, 0], "glossinessFactor": 0.5,
        "specularGlossinessTexture": {"index": 0}}}})");
    const Material& material = scene.materials[0];
    EXPECT_EQ(material.metallic, 0.0F);
    EXPECT_EQ(material.baseColor, vec4(0.5, 0, 0, 1));
    EXPECT_EQ(material.specularColor, vec3(25, 1, 0));
    EXPECT_EQ(scene.images[material.specularColorTexture.value().image].pixels[0], u8vec4(10, 20, 30, 200));
    EXPECT_EQ(material.roughness * scene.images[material.metallicRoughnessTexture.value().image].pixels[0].g, 155);
}

TEST_F(GltfMaterials, WebpIsPreferredAndUnusedImagesAreNotRead) {
    file.set("/images/0/uri", R"("missing.png")");
    file.json["images"][1]["uri"] = "data:image/webp;base64," + gltf::toBase64(encodeWebp(green));
    file.set("/textures/0", R"({"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}})");
    EXPECT_EQ(withMaterial(R"({"emissiveTexture": {"index": 0}})").images.at(0).pixels, green.pixels);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(GltfMaterials, AMissingImageIsAWarning) {
    file.set("/images/0/uri", R"("old%20wood.png")").set("/textures/0/source", "0");
    EXPECT_FALSE(withMaterial(R"({"emissiveTexture": {"index": 0}})").materials[0].emissionTexture);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("old wood.png")));
}

TEST_F(GltfMaterials, BadImagesAreRefused) {
    file.set("/images/0/uri", R"("a.png")").set("/textures/0/source", "0");
    file.set("/materials/0/emissiveTexture/index", "0").primitive()["material"] = 0;
    const auto refusalOf = [&](std::string_view image) {
        folder.write("a.png", image);
        return refusal("a.glb", file.glb());
    };
    EXPECT_THAT(refusalOf(pngHeader(16'385, 1)),
                HasSubstr("images[0] \"a.png\": the image is 16385x1, past the limit"));
    EXPECT_THAT(refusalOf(pngHeader(100'000, 100'000)), HasSubstr("100000x100000, past the limit"));
    EXPECT_THAT(refusalOf(encodePng(red).substr(0, 45)), HasSubstr("images[0] \"a.png\": the image is damaged"));
    file.set("/images/0/uri", R"("https://example.invalid/a.png")");
    EXPECT_THAT(refusal("a.glb", file.glb()), HasSubstr("is remote"));
}

TEST_F(GltfMaterials, UnknownExtensionsAreNamedInOneWarning) {
    file.set("/extensionsUsed", R"(["KHR_materials_sheen", "KHR_materials_ior", "MSFT_lod"])");
    file.set("/nodes/0/extensions/MSFT_lod", "{}");
    load("scene.glb", file.glb());
    EXPECT_THAT(warnings, ElementsAre(testing::EndsWith(": KHR_materials_sheen, MSFT_lod")));
}

TEST_F(GltfMaterials, EachMapLandsInItsSlot) {
    for (uint8_t number = 0; number < 8; ++number) file.addTexture(Image8(1, 1, u8vec4(number)));
    const Scene scene = withMaterial(R"({"alphaMode": "BLEND",
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 1}},
        "normalTexture": {"index": 2, "scale": 3}, "occlusionTexture": {"index": 3, "strength": 0.5},
        "emissiveTexture": {"index": 4},
        "extensions": {"KHR_materials_specular": {"specularTexture": {"index": 5}, "specularColorTexture": {"index": 6}},
                       "KHR_materials_transmission": {"transmissionTexture": {"index": 7}}}})");
    const Material& material = scene.materials[0];
    std::vector<int> numbers;
    for (const auto& map : {material.baseColorTexture, material.metallicRoughnessTexture, material.normalTexture,
                            material.occlusionTexture, material.emissionTexture, material.specularTexture,
                            material.specularColorTexture, material.transmissionTexture}) {
        numbers.push_back(scene.images.at(map.value().image).pixels[0].r);
    }
    EXPECT_EQ(numbers, std::vector({0, 1, 2, 3, 4, 5, 6, 7}));
    EXPECT_EQ(vec2(material.normalScale, material.occlusionStrength), vec2(3, 0.5));
    EXPECT_EQ(material.alphaMode, AlphaMode::Blend);
}

TEST_F(GltfMaterials, AnImageMayBeAsWideAsTheLimit) {
    file.addTexture(Image8(16'384, 1));
    EXPECT_EQ(withMaterial(R"({"emissiveTexture": {"index": 0}})").images.at(0).width, 16'384U);
}

}  // namespace
}  // namespace raygauge::test
