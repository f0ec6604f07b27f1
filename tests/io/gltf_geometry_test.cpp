#include "scene/deform.hpp"
#include "tests/gltf_file/gltf_file.hpp"
#include "tests/io/file_test.hpp"
#include "tests/support/matchers.hpp"

namespace raygauge::test {
namespace {

using glm::vec2, glm::vec3, glm::vec4;
using testing::AllOf, testing::Each, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

class GltfGeometry : public FileTest {
protected:
    Scene open() { return load("scene.glb", file.glb()); }

    GltfFile file;
};

const auto isTheTriangle = ElementsAre(vec3(0, 0, 0), vec3(1, 0, 0), vec3(0, 1, 0));

TEST_F(GltfGeometry, HiddenNodesAndAllBelowThemLoseMeshesAndLightsButKeepCameras) {
    file.set("/extensions/KHR_lights_punctual/lights", R"([{"type": "point"}])");
    file.set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}])");
    file.set("/scenes/0/nodes", "[0, 1]").set("/nodes", R"([
        {"mesh": 0, "extensions": {"KHR_node_visibility": {}}},
        {"mesh": 0, "children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}},
        {"mesh": 0, "camera": 0,
         "extensions": {"KHR_node_visibility": {"visible": true}, "KHR_lights_punctual": {"light": 0}}}])");
    for (const char* list : {"/extensionsUsed", "/extensionsRequired"}) {
        file.set(list, R"(["KHR_node_visibility"])");
        const Scene scene = open();
        EXPECT_EQ(triangleCount(scene), 1);
        EXPECT_EQ(lightCount(scene), 0);
        EXPECT_EQ(scene.nodes.at(2).camera, 0);
    }
    EXPECT_THAT(warnings, IsEmpty());

    file.set("/nodes/1/extensions/KHR_node_visibility/visible", "true");
    EXPECT_EQ(triangleCount(open()), 3);
    EXPECT_EQ(lightCount(open()), 1);
    file.set("/nodes/1/extensions/KHR_node_visibility/visible", "0");
    EXPECT_THAT(refusal("a.glb", file.glb()), HasSubstr("nodes[1].extensions.KHR_node_visibility.visible is 0"));
}

TEST_F(GltfGeometry, EveryContainerGivesTheSameTriangle) {
    folder.write("my data/caf\u00e9+1.bin", file.binary);
    for (const std::string& bytes :
         {file.glb(), file.gltf(), "\xEF\xBB\xBF" + file.gltf(), file.gltf("my%20data/caf%C3%A9+1.bin"),
          file.gltf("my data/caf\u00e9+1.bin"), file.gltf("MY DATA\\Caf\u00e9+1.BIN")}) {
        const Scene scene = load("My Scene.GLTF", bytes);
        EXPECT_EQ(scene.name, "My Scene");
        EXPECT_THAT(firstPrimitive(scene).positions, isTheTriangle);
        EXPECT_THAT(firstPrimitive(scene).indices, ElementsAre(0, 1, 2));
        EXPECT_THAT(firstPrimitive(scene).normals, IsEmpty());
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(GltfGeometry, InterleavedAttributes) {
    file.attribute("POSITION") = file.addFloats("VEC3", {0, 0, 0, .1F, .2F, 1, 0, 0, .3F, .4F, 0, 1, 0, .5F, .6F});
    file.set("/bufferViews/1/byteStride", "20").set("/accessors/1/count", "3.0");
    file.set("/accessors/2",
             R"({"bufferView": 1, "byteOffset": 12, "componentType": 5126, "type": "VEC2", "count": 3})");
    file.attribute("TEXCOORD_1") = 2;
    const Scene scene = open();
    EXPECT_THAT(firstPrimitive(scene).positions, isTheTriangle);
    EXPECT_THAT(firstPrimitive(scene).uvs[1], ElementsAre(vec2(.1, .2), vec2(.3, .4), vec2(.5, .6)));
}

TEST_F(GltfGeometry, QuantizedAttributesAndByteIndices) {
    file.set("/extensionsRequired", R"(["KHR_mesh_quantization"])");
    file.attribute("POSITION") = file.addAccessor(bytesOf<int16_t>({0, 0, 0, -300, 0, 0, 0, 7, 0}), 5122, "VEC3");
    file.attribute("TEXCOORD_0") = file.addAccessor(bytesOf<int8_t>({-128, -127, 127, 0, 0, 0}), 5120, "VEC2", true);
    file.attribute("COLOR_0") = file.addAccessor(bytesOf<uint8_t>({255, 51, 0, 0, 0, 0, 0, 0, 0}), 5121, "VEC3", true);
    file.primitive()["indices"] = file.addAccessor(bytesOf<uint8_t>({2, 0, 1}), 5121, "SCALAR");
    const Primitive primitive = firstPrimitive(open());
    EXPECT_THAT(primitive.positions, ElementsAre(vec3(0), vec3(-300, 0, 0), vec3(0, 7, 0)));
    EXPECT_THAT(primitive.uvs[0], ElementsAre(vec2(-1, -1), vec2(1, 0), vec2(0)));
    EXPECT_EQ(primitive.colors[0], vec4(1, 0.2F, 0, 1));
    EXPECT_THAT(primitive.indices, ElementsAre(2, 0, 1));
}

TEST_F(GltfGeometry, SparseValuesReplaceDataOrZeros) {
    file.addView(bytesOf<uint16_t>({2}));
    file.addView(bytesOf<float>({5, 6, 7}));
    file.set("/accessors/0/sparse",
             R"({"count": 1, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 2}})");
    EXPECT_THAT(firstPrimitive(open()).positions, ElementsAre(vec3(0), vec3(1, 0, 0), vec3(5, 6, 7)));
    file.json["accessors"][0].erase("bufferView");
    EXPECT_THAT(firstPrimitive(open()).positions, ElementsAre(vec3(0), vec3(0), vec3(5, 6, 7)));

    file.set("/accessors/0/count", "9");
    file.primitive()["indices"] = file.addAccessor(bytesOf<uint8_t>({8, 2, 5}), 5121, "SCALAR");
    EXPECT_THAT(firstPrimitive(open()).positions, ElementsAre(vec3(5, 6, 7), vec3(0), vec3(0)));
}

TEST_F(GltfGeometry, APrimitiveKeepsOnlyItsShareOfALargeAccessor) {
    file.attribute("POSITION") = file.addFloats("VEC3", {9, 9, 9, 0, 0, 0, 9, 9, 9, 1, 0, 0, 0, 1, 0});
    file.primitive()["indices"] = file.addAccessor(bytesOf<uint32_t>({3, 4, 1}), 5125, "SCALAR");
    const Primitive primitive = firstPrimitive(open());
    EXPECT_THAT(primitive.positions, isTheTriangle);
    EXPECT_THAT(primitive.indices, ElementsAre(1, 2, 0));
}

TEST_F(GltfGeometry, StripsAndFansKeepTheirWinding) {
    file.attribute("POSITION") = file.addFloats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0});
    file.primitive()["mode"] = 5;
    EXPECT_EQ(areaFacingZ(firstPrimitive(open())), 1.5);
    file.attribute("POSITION") = file.addFloats("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, -1, 1, 0});
    file.primitive()["mode"] = 6;
    EXPECT_EQ(areaFacingZ(firstPrimitive(open())), 1.5);
}

TEST_F(GltfGeometry, PointsAndLinesAreSkippedWithOneWarning) {
    file.set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 0})");
    file.set("/meshes/1", R"({"primitives": [{"attributes": {"POSITION": 0}, "mode": 3}]})");
    file.set("/nodes/1", R"({"mesh": 1})").set("/scenes/0/nodes", "[0, 1]");
    EXPECT_EQ(triangleCount(open()), 1U);
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("scene.glb"), HasSubstr("points and lines"))));
}

TEST_F(GltfGeometry, BrokenNormalsAreRebuilt) {
    file.attribute("NORMAL") = file.addFloats("VEC3", {0, 0, 0, NAN, 0, 0, 0, 0, 5});
    EXPECT_THAT(firstPrimitive(open()).normals, ElementsAre(vec3(0, 0, 1), vec3(0, 0, 1), vec3(0, 0, 1)));
}

TEST_F(GltfGeometry, Draco) {
    file.useDracoSquare();
    const Primitive primitive = firstPrimitive(open());
    EXPECT_EQ(areaFacingZ(primitive), 1.0);
    ASSERT_EQ(primitive.uvs[0].size(), 4U);
    for (size_t vertex = 0; vertex < 4; ++vertex)
        EXPECT_EQ(primitive.uvs[0][vertex], vec2(primitive.positions[vertex]));
}

TEST_F(GltfGeometry, Meshopt) {
    file.useMeshoptSquare();
    const Primitive primitive = firstPrimitive(open());
    EXPECT_THAT(primitive.positions, ElementsAre(vec3(0, 0, 0), vec3(1, 0, 0), vec3(1, 1, 0), vec3(0, 1, 0)));
    EXPECT_EQ(areaFacingZ(primitive), 1.0);
}

TEST_F(GltfGeometry, OnlyTheChosenSceneIsLoadedParentsFirst) {
    file.set("/nodes", R"([{"name": "leaf", "mesh": 0, "scale": [-1, 2, 3], "rotation": [0, 0, 2, 0]},
                           {"name": "other", "mesh": 0},
                           {"name": "root", "children": [0], "translation": [10000000000, 0, 0.001]}])");
    file.set("/scenes", R"([{"name": "First", "nodes": [1]}, {"nodes": [2]}])").set("/scene", "1");
    const Scene scene = open();
    ASSERT_EQ(scene.nodes.size(), 2U);
    EXPECT_EQ(scene.nodes[0].transform.translation, glm::dvec3(1e10, 0, 0.001));
    EXPECT_EQ(scene.nodes[1].parent, 0U);
    EXPECT_EQ(scene.nodes[1].transform.scale, glm::dvec3(-1, 2, 3));
    EXPECT_EQ(scene.nodes[1].transform.rotation, glm::dquat(0, 0, 0, 1));
    for (const char* choice : {"First", "0"}) EXPECT_EQ(load("a.glb", file.glb(), choice).nodes.at(0).name, "other");
    EXPECT_THAT([&] { load("a.glb", file.glb(), "2"); },
                testing::ThrowsMessage<InputError>(HasSubstr("0 \"First\", 1")));

    file.json.erase("scenes");
    file.json.erase("scene");
    EXPECT_EQ(triangleCount(open()), 2U);
}

TEST_F(GltfGeometry, TenThousandLevelsOfNodes) {
    for (size_t node = 1; node <= 10'000; ++node) file.json["nodes"][node]["children"][0] = node - 1;
    file.set("/scenes/0/nodes", "[10000]");
    EXPECT_EQ(open().nodes.back().parent, 9'999U);
}

TEST_F(GltfGeometry, InstancesShareOneMesh) {
    std::vector<float> translations(300'000);
    translations.back() = 7;
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        file.addFloats("VEC3", translations);
    const Scene scene = open();
    EXPECT_EQ(triangleCount(scene), 100'000U);
    EXPECT_EQ(scene.meshes.size(), 1U);
    EXPECT_EQ(scene.nodes.back().parent, 0U);
    EXPECT_EQ(scene.nodes.back().transform.translation, glm::dvec3(0, 0, 7));
}

TEST_F(GltfGeometry, CamerasAndLights) {
    file.set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
        {"name": "plan", "type": "orthographic", "orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 9}}])");
    file.set("/extensions/KHR_lights_punctual/lights", R"([{"type": "directional"},
        {"type": "spot", "color": [1, 0.5, 0], "intensity": 50000, "range": 4, "spot": {"outerConeAngle": 1.5708}}])");
    file.set("/nodes/0/name", R"("eye")")
        .set("/nodes/0/camera", "0")
        .set("/nodes/0/extensions/KHR_lights_punctual/light", "1");
    const Scene scene = open();
    EXPECT_EQ(scene.cameras.at(0).name, "eye");
    EXPECT_EQ(std::get<Perspective>(scene.cameras[0].projection).verticalFov, 0.5F);
    EXPECT_EQ(scene.cameras[0].nearPlane, 0.25F);
    EXPECT_EQ(std::get<Orthographic>(scene.cameras.at(1).projection).halfHeight, 3.0F);
    EXPECT_EQ(lightCount(scene), 1U);
    EXPECT_EQ(scene.lights.at(0).type, LightType::Directional);
    const Light& spot = scene.lights.at(1);
    EXPECT_EQ(spot.color * spot.intensity, vec3(50'000, 25'000, 0));
    EXPECT_EQ(spot.range, 4.0F);
    EXPECT_EQ(spot.outerConeAngle, std::numbers::pi_v<float> / 2);
}

TEST_F(GltfGeometry, ASkinWithAJointOutsideTheScene) {
    file.attribute("JOINTS_0") =
        file.addAccessor(bytesOf<uint8_t>({0, 1, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0}), 5121, "VEC4");
    file.attribute("WEIGHTS_0") = file.addFloats("VEC4", {1, 3, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0});
    file.set("/nodes", R"([{"mesh": 0, "skin": 0}, {"name": "stray", "mesh": 0}])").set("/skins/0/joints", "[1, 0]");
    const Scene scene = open();
    EXPECT_EQ(triangleCount(scene), 1U);
    EXPECT_EQ(scene.nodes.at(scene.skins.at(0).joints[0]).name, "stray");
    EXPECT_THAT(scene.skins[0].inverseBinds, Each(glm::mat4(1)));
    const std::vector<JointWeights>& influences = firstPrimitive(scene).influences.at(0);
    EXPECT_EQ(influences[0].joints, glm::uvec4(0, 1, 0, 0));
    EXPECT_EQ(influences[0].weights, vec4(0.25, 0.75, 0, 0));
    EXPECT_EQ(influences[2].weights, vec4(1, 0, 0, 0));
}

TEST_F(GltfGeometry, MorphTargetsAndAnimation) {
    file.set("/meshes/0/primitives/0/targets", R"([{"POSITION": 0}, {}])").set("/meshes/0/weights", "[0.5, 0.25]");
    file.addFloats("SCALAR", {0, 2});
    file.addAccessor(bytesOf<uint8_t>({0, 255, 255, 0}), 5121, "SCALAR", true);
    file.addFloats("VEC3", std::vector<float>(18, 1.0F));
    file.set("/nodes/1", "{}").set("/animations/0", R"({"name": "wave",
        "samplers": [{"input": 1, "output": 2, "interpolation": "STEP"},
                     {"input": 1, "output": 3, "interpolation": "CUBICSPLINE"}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}},
                     {"sampler": 1, "target": {"node": 1, "path": "scale"}},
                     {"sampler": 1, "target": {"path": "pointer"}},
                     {"sampler": 1, "target": {"node": 0, "path": "scale"}}]})");
    const Scene scene = open();
    EXPECT_THAT(scene.nodes[0].weights, ElementsAre(0.5F, 0.25F));
    EXPECT_THAT(firstPrimitive(scene).targets.at(0).positions, isTheTriangle);
    const std::vector<Channel>& channels = scene.animations.at(0).channels;
    ASSERT_EQ(channels.size(), 2U);
    EXPECT_EQ(channels[0].interpolation, Interpolation::Step);
    EXPECT_THAT(channels[0].times, ElementsAre(0, 2));
    EXPECT_THAT(channels[0].values, ElementsAre(0, 1, 1, 0));
    EXPECT_EQ(channels[1].interpolation, Interpolation::Cubic);
    EXPECT_EQ(channels[1].property, AnimatedProperty::Scale);

    file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "0");
    std::vector<uint32_t> animated;
    const Scene instanced = open();
    for (const Channel& channel : instanced.animations.at(0).channels) animated.push_back(channel.node);
    EXPECT_THAT(animated, ElementsAre(1, 2, 3, 0));
}

TEST_F(GltfGeometry, AMatrixIsStoredByColumns) {
    file.set("/nodes/0/matrix", "[0, 1, 0, 0,  -2, 0, 0, 0,  0, 0, -3, 0,  4, 5, 6, 1]");
    const Scene scene = open();
    EXPECT_EQ(Pose(scene).worldFromNode(0) * glm::dvec4(1), glm::dvec4(2, 6, 3, 1));
}

TEST_F(GltfGeometry, AnInstanceIsPlacedInsideItsNode) {
    Json& attributes = file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    attributes["TRANSLATION"] = file.addFloats("VEC3", {0, 0, 1});
    attributes["ROTATION"] = file.addAccessor(bytesOf<int16_t>({0, 0, 23'170, 23'170}), 5122, "VEC4", true);
    attributes["SCALE"] = file.addFloats("VEC3", {2, 1, 1});
    file.set("/nodes/0/scale", "[10, 10, 10]");
    const Scene scene = open();
    EXPECT_TRUE(near(Pose(scene).worldFromNode(1) * glm::dvec4(1, 0, 0, 1), {0, 20, 10}));
}

TEST_F(GltfGeometry, AnAnimatedJointMovesItsVerticesFromTheirBindPose) {
    file.attribute("JOINTS_0") = file.addAccessor(std::string(12, '\0'), 5121, "VEC4");
    file.attribute("WEIGHTS_0") = file.addFloats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    file.addFloats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
    file.addFloats("SCALAR", {0, 3});
    file.addFloats("VEC4", {0, 0, 0, 1, 0, 0, 1, 1});
    file.set("/nodes", R"([{"mesh": 0, "skin": 0}, {"translation": [1, 0, 0]}])").set("/scenes/0/nodes", "[0, 1]");
    file.set("/skins/0", R"({"joints": [1], "inverseBindMatrices": 3})");
    file.set("/animations/0", R"({"samplers": [{"input": 4, "output": 5}],
                                  "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]})");
    const Scene scene = open();
    const Pose pose(scene, 1.0);  // turned by 30 degrees, about (1, 0, 0)
    const auto inWorld = [&](size_t vertex) {
        return worldFromMesh(pose, 0) * glm::dvec4(deform(pose, 0, firstPrimitive(scene)).positions.at(vertex), 1);
    };
    EXPECT_TRUE(near(inWorld(0), {1 - std::sqrt(0.75), -0.5, 0}));
    EXPECT_TRUE(near(inWorld(1), {1, 0, 0}));
}

TEST_F(GltfGeometry, ADegenerateTriangleLeavesItsNeighbourAlone) {
    file.attribute("NORMAL") = file.addFloats("VEC3", std::vector<float>(9, 0.0F));
    file.attribute("TEXCOORD_0") = file.addFloats("VEC2", {0, 1, 1, 1, 0, 0});
    file.primitive()["indices"] = file.addAccessor(bytesOf<uint8_t>({0, 1, 1, 0, 1, 2}), 5121, "SCALAR");
    file.addTexture(Image8(1, 1));
    file.set("/materials/0/normalTexture/index", "0").primitive()["material"] = 0;
    const Primitive primitive = firstPrimitive(open());
    EXPECT_EQ(primitive.normals, std::vector(3, vec3(0, 0, 1)));
    EXPECT_EQ(primitive.tangents, std::vector(3, vec4(1, 0, 0, 1)));
}

TEST_F(GltfGeometry, AMillionInstances) {
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] =
        file.addAccessor(std::string(3'000'000, '\1'), 5121, "VEC3");
    EXPECT_EQ(triangleCount(open()), 1'000'000U);
}

}  // namespace
}  // namespace raygauge::test
