#include "tests/gltf_file/gltf_file.hpp"
#include "tests/io/file_test.hpp"

namespace raygauge::test {
namespace {

using testing::HasSubstr;

class GltfRefusals : public FileTest {
protected:
    std::string refusalWith(const std::string& pointer, std::string_view value) {
        return refusal("bad.glb", GltfFile(file).set(pointer, value).glb());
    }

    GltfFile file;
};

TEST_F(GltfRefusals, EachNamesTheElementAndTheCause) {
    const std::vector<std::array<const char*, 3>> cases{
        {"/asset/version", R"("1.0")", "this is glTF 1.0"},
        {"/extensionsRequired", R"(["KHR_materials_sheen"])", "does not support KHR_materials_sheen"},
        {"/nodes/0/mesh", "1", "nodes[0].mesh is 1; it must be an index into \"meshes\", of which there are 1"},
        {"/nodes/0/mesh", "4294967296", "nodes[0].mesh is 4294967296"},
        {"/nodes/0/mesh", R"("0")", "nodes[0].mesh is \"0\""},
        {"/nodes/0/translation", "[0, null, 0]", "nodes[0].translation[1] is null; it must be a number"},
        {"/nodes/0/matrix", "[1, 0]", "nodes[0].matrix is [1,0]; it must be 16 numbers"},
        {"/nodes/0/scale", "[1e300, 1, 1]", "nodes[0]: the scale is not finite"},
        {"/nodes", R"([{"mesh": 0, "translation": [1e30, 0, 0]}, {"children": [0]}])", "nodes[0]: the translation"},
        {"/nodes", R"([{"mesh": 0, "matrix": [1,0,0,2, 0,1,0,0, 0,0,1,0, 0,0,0,1]}, {"children": [0]}])",
         "nodes[0]: the matrix's last row"},
        {"/nodes/0/children", "[0]", "nodes[0] is its own ancestor"},
        {"/nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])", "nodes[1] is a child of both"},
        {"/scenes/0/nodes", "[]", "there is nothing to draw"},
        {"/meshes/0/primitives/0/mode", "1", "there is nothing to draw"},
        {"/accessors/0/count", "6", "POSITION: accessors[0]: 6 elements at offset 0 take 72 bytes"},
        {"/accessors/0/count", "4000000000", "triangles are past the limit of 100000000"},
        {"/accessors/0/byteOffset", "9223372036854775807", "accessors[0]: 3 elements at offset"},
        {"/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 200000000})", "but no bufferView"},
        {"/accessors/0/type", R"("VEC2")", "POSITION: its accessor has 2 components"},
        {"/accessors/0/componentType", "5130", "accessors[0].componentType is 5130"},
        {"/bufferViews/0/byteOffset", "4", "bufferViews[0]: 36 bytes at offset 4 do not fit"},
        {"/bufferViews/0/byteStride", "8", "overlap"},
        {"/buffers/0/byteLength", "4000000000000", "buffers[0]: the data is cut short"},
        {"/buffers/0/uri", R"("gone.bin")", "buffers[0]: the file gone.bin is missing"},
        {"/buffers/0/uri", R"("http://example.invalid/a.bin")", "http://example.invalid/a.bin is remote"},
        {"/cameras/0/type", R"("perspective")", "cameras[0] has no \"perspective\""},
        {"/extensions/KHR_lights_punctual/lights/0", R"({"type": "point", "intensity": -1})",
         "lights[0]: intensity is -1"},
        {"/animations/0/channels/0", R"({"sampler": 0, "target": {"path": "scale"}})", "channels[0]: sampler 0 is out"},
        {"/extras/raygauge/falloff", R"({"curve": "plateau", "alpha": 2})", "extras.raygauge.falloff"},
    };
    for (const auto& [pointer, value, message] : cases) EXPECT_THAT(refusalWith(pointer, value), HasSubstr(message));
}

TEST_F(GltfRefusals, BadVertexData) {
    const std::string primitive = "/meshes/0/primitives/0/";
    file.addFloats("VEC3", {0, 0, 0, 1, NAN, 0, 0, 1, INFINITY});
    EXPECT_THAT(refusalWith(primitive + "attributes/POSITION", "1"),
                HasSubstr("meshes[0]: primitives[0]: POSITION: vertex 1 is not finite"));
    EXPECT_THAT(refusalWith(primitive + "attributes/COLOR_0", "1"), HasSubstr("COLOR_0: vertex 1 is not finite"));
    file.addAccessor(bytesOf<uint16_t>({0, 1, 3}), 5123, "SCALAR");
    EXPECT_THAT(refusalWith(primitive + "indices", "2"), HasSubstr("indices: vertex 3 is out of range: there are 3"));
    file.addFloats("VEC3", {0, 0, 1});
    EXPECT_THAT(refusalWith(primitive + "attributes/NORMAL", "3"),
                HasSubstr("NORMAL: accessors[3]: there are 1 elements"));
    EXPECT_THAT(refusalWith("/accessors/0/sparse", R"({"count": 1, "values": {"bufferView": 3},
                            "indices": {"bufferView": 2, "byteOffset": 4, "componentType": 5123}})"),
                HasSubstr("sparse: the index 3 is out of range"));
}

TEST_F(GltfRefusals, DamagedMeshopt) {
    file.useMeshoptSquare();
    const std::string extension = "/bufferViews/1/extensions/EXT_meshopt_compression/";
    EXPECT_THAT(refusalWith(extension + "count", "2000000000"), HasSubstr("cannot hold 2000000000 elements"));
    EXPECT_THAT(refusalWith(extension + "byteLength", "20"), HasSubstr("bufferViews[1]: the meshopt data is damaged"));
}

TEST_F(GltfRefusals, DamagedDraco) {
    file.useDracoSquare();
    EXPECT_THAT(refusalWith("/bufferViews/1/byteLength", "20"), HasSubstr("the Draco data is damaged"));
    constexpr size_t triangleCountAt = 13;
    file.binary.replace(file.binary.find("DRACO") + triangleCountAt, 1, "\x80\x80\x80\x20");
    EXPECT_THAT(refusal("bad.glb", file.glb()), HasSubstr("claims 67108864 triangles and 4 vertices"));
}

TEST_F(GltfRefusals, AFileCutAnywhere) {
    for (const std::string& whole : {file.glb(), file.gltf()}) {
        for (size_t size = 0; size < whole.size(); ++size) {
            EXPECT_THAT(refusal("cut.gltf", whole.substr(0, size)),
                        testing::ContainsRegex("cut short|empty|not valid JSON"));
        }
    }
}

TEST_F(GltfRefusals, OtherFiles) {
    EXPECT_THAT(refusal("a.gltf", std::string(100'000, '[') + std::string(100'000, ']')), HasSubstr("nested"));
    EXPECT_THAT(refusal("a.gltf", "{\n\"asset\": NaN}"), HasSubstr("line 2"));
    EXPECT_THAT(refusal("a.gltf", {"\xFF\xFE{\0}\0", 6}), HasSubstr("it is not UTF-8 text"));
    EXPECT_THAT(refusal("a.gltf", "[]"), HasSubstr("it is not glTF"));
    EXPECT_THAT(refusal("a.fbx", "Kaydara"), HasSubstr("must be a .gltf, .glb or .obj file"));
    EXPECT_THAT([&] { return loadScene(folder / "none.glb"); },
                testing::ThrowsMessage<InputError>(HasSubstr("none.glb: there is no such file")));
}

}  // namespace
}  // namespace raygauge::test
