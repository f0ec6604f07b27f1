#include "tests/fuzz/subjects.hpp"

#include <algorithm>
#include <array>

#include "io/codecs.hpp"
#include "io/formats.hpp"
#include "io/gltf/base64.hpp"
#include "io/gltf/container.hpp"
#include "scene/deform.hpp"
#include "tests/support/scratch_folder.hpp"

namespace raygauge::test {
namespace {

const Image8 tile(2, 2, {90, 120, 250, 200});

GltfFile texturedSeed() {
    GltfFile file;
    file.attribute("NORMAL") = file.addFloats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
    file.attribute("TEXCOORD_0") = file.addAccessor(bytesOf<uint16_t>({0, 0, 9, 0, 0, 9}), 5123, "VEC2", true);
    file.attribute("COLOR_0") = file.addAccessor("red green.bl", 5121, "VEC4", true);
    file.primitive()["indices"] = file.addAccessor(bytesOf<uint8_t>({0, 1, 2, 1}), 5121, "SCALAR");
    file.addTexture(tile);
    file.json["images"][1]["uri"] = "data:image/webp;base64," + gltf::toBase64(encodeWebp(tile));
    file.primitive().update({{"mode", 5}, {"material", 0}});
    file.set("/textures/1", R"({"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 1}}})");
    file.set("/samplers/0", R"({"minFilter": 9984, "wrapS": 33071})");
    file.set("/materials/0", R"({"alphaMode": "MASK", "emissiveFactor": [1, 1, 1],
        "normalTexture": {"index": 0, "scale": 2, "extensions": {"KHR_texture_transform": {"rotation": 1}}},
        "occlusionTexture": {"index": 1, "texCoord": 2},
        "extensions": {"KHR_materials_pbrSpecularGlossiness": {"specularGlossinessTexture": {"index": 0}},
                       "KHR_materials_ior": {"ior": 1.3}, "KHR_materials_specular": {"specularColorFactor": [1, 1, 1]},
                       "KHR_materials_transmission": {"transmissionFactor": 1},
                       "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 2}}})");
    return file;
}

GltfFile animatedSeed() {
    GltfFile file;
    file.attribute("JOINTS_0") = file.addAccessor(bytesOf<uint8_t>({0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}), 5121, "VEC4");
    file.attribute("WEIGHTS_0") = file.attribute("TANGENT") = file.addFloats("VEC4", std::vector<float>(12, 0.5F));
    file.addFloats("SCALAR", {0, 1, 2});
    file.addFloats("MAT4", std::vector<float>(32, 1.0F));
    file.set("/accessors/5", R"({"componentType": 5126, "type": "VEC3", "count": 3, "sparse":
        {"count": 2, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}}})");
    file.set("/meshes/0/primitives/0/targets/0", R"({"POSITION": 5, "NORMAL": 0})").set("/meshes/0/weights", "[0.5]");
    file.set("/skins/0", R"({"joints": [1, 2], "inverseBindMatrices": 4})");
    file.set("/nodes", R"([{"mesh": 0, "skin": 0, "children": [1]},
        {"camera": 0, "rotation": [0, 0, 0, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
         "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 2}}}}])");
    file.set("/scenes/0/nodes", "[0, 2]").set("/scene", "0");
    file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
    file.set("/extensions/KHR_lights_punctual/lights/0",
             R"({"type": "spot", "range": 3, "spot": {"innerConeAngle": 0}})");
    file.set("/extras/raygauge/falloff", R"({"curve": "plateau", "alpha": 0.5, "absoluteGamma": true})");
    file.set("/animations/0", R"({
        "samplers": [{"input": 3, "output": 2}, {"input": 3, "output": 3, "interpolation": "STEP"}],
        "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}},
                     {"sampler": 1, "target": {"node": 2, "path": "weights"}}]})");
    return file;
}

/// Mutated paths should stay in the scratch folder, or a result would depend on the machine's files.
bool mayLeaveFolder(std::string_view text) {
    constexpr std::array markers{"..", "\"/", "\"\\", " /", "\t/", " \\", "\t\\", "%2", "%5", "file:"};
    return std::ranges::any_of(markers,
                               [&](const char* marker) { return text.find(marker) != std::string_view::npos; });
}

const ScratchFolder& scratch() {
    static const ScratchFolder folder;
    return folder;
}

bool tryScene(std::string_view bytes, const char* name) {
    Scene scene;
    try {
        scene = parseScene(bytes, scratch() / name, {});
    } catch (const InputError&) {
        return false;
    }
    validate(scene);  // the tangents came after the loader's own check
    const Pose pose(scene, 0.5);
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
        if (const auto mesh = scene.nodes[node].mesh)
            std::ignore = deform(pose, node, scene.meshes[*mesh].primitives[0]);
    }
    return true;
}

}  // namespace

std::vector<GltfFile> gltfSeeds() {
    std::vector<GltfFile> seeds{texturedSeed(), animatedSeed(), {}, {}};
    seeds[2].useMeshoptSquare();
    seeds[2].set("/bufferViews/1/extensions/EXT_meshopt_compression/filter", R"("NONE")");
    seeds[3].useDracoSquare();
    return seeds;
}

std::string objSeed() {
    using namespace std::string_literals;
    return "mtllib a.mtl\no house\ng wall\n"
           "v 0 0 0 1 0 0\nv 2 1 0\nv 0 2 0\nv 1 1 0\nv 1 1 1\nvt 0 0\nvt 1 0.5\nvn 0 0 1\n"
           "usemtl paint\ns 1\nf 1/1 2/2 3/1 4/2\nf -1//1 -2//1 -3//1\n"
           "g roof\nusemtl glass\ns off\nf 1 2\\\n5\nl 1 2\n"
           "\0newmtl paint\nKd 0.5 0.5 0.5\nKs 1\nNs 30\nd 0.5\nPr 0.5\nmap_Kd -s 2 2 -o 1 1 -clamp on tile.png\n"
           "map_d grey.png\nbump -bm 2 grey.png\nmap_Ns grey.png\nmap_Pm tile.png\n"
           "newmtl glass\nTf 1 1 0\nNi 1.5\nillum 7\n"s;
}

std::string inputOf(const GltfFile& file) {
    const std::string glb = file.glb();
    return std::string(gltf::splitContainer(glb).json) + '\0' + file.binary;
}

std::pair<std::string_view, std::string_view> partsOf(std::string_view input) {
    const std::string_view first = input.substr(0, input.find('\0'));
    return {first, input.substr(std::min(input.size(), first.size() + 1))};
}

bool tryGltf(std::string_view input) {
    if (input.starts_with("glTF")) return !mayLeaveFolder(input) && tryScene(input, "a.glb");
    const auto [json, binary] = partsOf(input);
    return !mayLeaveFolder(json) && tryScene(gltf::packGlb({json, binary}), "a.glb");
}

bool tryObj(std::string_view input) {
    if (mayLeaveFolder(input)) return false;
    if (!std::filesystem::exists(scratch() / "tile.png")) {
        scratch().write("tile.png", encodePng(tile));
        scratch().write("grey.png", encodePng(Image8(3, 1, {99, 99, 99, 255})));
    }
    const auto [obj, mtl] = partsOf(input);
    std::filesystem::remove(scratch() / "a.mtl");  // replacing a file waits for the disk
    scratch().write("a.mtl", mtl);
    return tryScene(obj, "a.obj");
}

}  // namespace raygauge::test
