#include <fmt/core.h>

#include <map>
#include <set>

#include "io/codecs.hpp"
#include "tests/io/file_test.hpp"

namespace raygauge::test {
namespace {

using glm::u8vec4, glm::vec2, glm::vec3, glm::vec4;
using testing::AllOf, testing::Contains, testing::Each, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty,
    testing::Not, testing::SizeIs;

const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const std::string triangle = corners + "f 1 2 3\n";

class Obj : public FileTest {
protected:
    Scene withMtl(const std::string& statements, const std::string& header = "") {
        folder.write("paints.mtl", header + "newmtl Paint #2\n" + statements);
        return load("a.obj", "mtllib paints.mtl\nusemtl Paint #2\n" + triangle);
    }

    Material materialOf(const std::string& statements) { return withMtl(statements).materials.at(0); }
};

TEST_F(Obj, EveryWayToWriteATriangle) {
    for (const std::string& text : std::vector<std::string>{
             triangle, "\xEF\xBB\xBF" + triangle, corners + "f -3 -2 -1", "f 1 2 3\n" + corners,
             "v 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n", "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r",
             "# C:\\\n  v\t0 0 0 # origin\nv +1. 0e0 0 1\nv 0 \\\n 1 0#up\n\nf 1// 2/0 3 # face\n\x1a"}) {
        const Scene scene = load("A b.OBJ", text);
        EXPECT_THAT(firstPrimitive(scene).positions, ElementsAre(vec3(0), vec3(1, 0, 0), vec3(0, 1, 0))) << text;
        EXPECT_EQ(scene.nodes.at(0).name, "A b");
    }
    EXPECT_THAT(warnings, IsEmpty());
}

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

size_t oneSidedTriangles(const Scene& scene) {
    size_t count = 0;
    for (const Mesh& mesh : scene.meshes) {
        for (const Primitive& primitive : mesh.primitives) {
            if (!scene.materials[primitive.material].doubleSided) count += primitive.indices.size() / 3;
        }
    }
    return count;
}

TEST_F(Obj, FacesGivenOnceForEachSideAreOneSided) {
    const std::vector<std::pair<std::string, size_t>> cases{
        {"f 1 2 3 4\nf 4 3 2 1", 4},
        {"f 1 2 3 4\ng other\nusemtl other\nf 2 1 4 3", 4},
        {"f 1 2 3 4\n" + square + "f 8 7 6 5", 4},          // vertices of its own
        {"f 1 2 3 4\nf 3 2 1\nf 4 3 1", 4},                 // cut into other polygons
        {"f 1 2 3\nf 1 3 4\nf 4 2 1\nf 4 3 2", 4},          // along the other diagonal
        {"f 1 2 3\nf 1 3 4\nf 3 2 1", 2},                   // only half of it has a back
        {"f 1 2 3\nf 4 3 1", 0},                            // neighbours with opposite windings
        {"f 1 2 3 4\nf 3 2 1", 0},                          // the square needs its back
        {"f 1 2 3 4\nf 2 3 4 1", 0},                        // twice for the same side
        {"v 0 0 1\nf 1 4 2\nf 1 2 5\nf 2 4 5\nf 4 1 5", 0}  // a closed solid
    };
    for (const auto& [faces, expected] : cases) {
        EXPECT_EQ(oneSidedTriangles(load("a.obj", square + faces)), expected) << faces;
    }
}

TEST_F(Obj, TheTwoSidesOfABentFaceCoincideAndAreSmoothedApart) {
    const Scene scene = load("a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0.1\nv 0 1 0\ns 1\nf 1 2 3 4\nf 4 3 2 1\n");
    const Primitive& primitive = firstPrimitive(scene);
    std::map<std::set<float>, int> sidesOfTriangle;  // by a number that tells its corners apart
    for (size_t first = 0; first < primitive.indices.size(); first += 3) {
        const std::span triangleCorners(&primitive.indices[first], 3);
        const auto at = [&](size_t corner) { return primitive.positions[triangleCorners[corner]]; };
        const vec3 facing = glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)));
        for (const uint32_t vertex : triangleCorners) EXPECT_GT(glm::dot(primitive.normals.at(vertex), facing), 0.99);
        ++sidesOfTriangle[{at(0).x + 2 * at(0).y, at(1).x + 2 * at(1).y, at(2).x + 2 * at(2).y}];
    }
    EXPECT_THAT(sidesOfTriangle, AllOf(SizeIs(2), Each(testing::Pair(testing::_, 2))));
}

TEST_F(Obj, UvsStartAtTheTopAndColoursAreSrgb) {
    const Primitive primitive = firstPrimitive(load(
        "a.obj", "v 0 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.25\nvt -1.#IND 0\nvn 0 2 0\nf 1/1/1 2/1/1 3/2/1\n"));
    EXPECT_THAT(primitive.uvs[0], ElementsAre(vec2(0.25, 0.75), vec2(0.25, 0.75), vec2(0)));
    EXPECT_THAT(primitive.normals, AllOf(SizeIs(3), Each(vec3(0, 1, 0))));
    EXPECT_NEAR(primitive.colors.at(0).g, 0.21404, 1e-5);
    EXPECT_EQ(primitive.colors.at(2), vec4(1));
    EXPECT_EQ(firstPrimitive(load("a.obj", "v 0 0 0 255 0 0\n" + triangle)).colors.at(0), vec4(1, 0, 0, 1));
}

TEST_F(Obj, ConcavePolygonsAreCoveredExactlyOnceFromAnyCorner) {
    const std::vector<std::pair<std::vector<vec2>, double>> shapes{
        {{{0, 0}, {2, 1}, {0, 2}, {1, 1}}, 1.0},
        {{{0, 0}, {1, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 7.0},
        {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8.0},  // with a hole
        {{{0, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}}, 3.0},  // with repeated corners
    };
    for (const auto& [outline, area] : shapes) {
        for (size_t start = 0; start < outline.size(); ++start) {
            std::string vertices;
            std::string face = "f";
            for (size_t i = 0; i < outline.size(); ++i) {
                vertices += fmt::format("v {} {} 0\n", outline[i].x, outline[i].y);
                face += fmt::format(" {}", (start + i) % outline.size() + 1);
            }
            const Primitive primitive = firstPrimitive(load("a.obj", vertices + face));
            EXPECT_EQ(areaFacingZ(primitive), area) << face;
            EXPECT_EQ(areaFacingZ(primitive, true), area) << face;
        }
    }
}

TEST_F(Obj, SmoothingGroupsOrElseTheCreaseAngleDecideTheNormals) {
    const auto normalsOf = [&](double ridge, const char* first, const char* second) {
        const std::string roof = fmt::format("v 0 0 {0}\nv 0 1 {0}\nv -1 0 0\nv 1 0 0\n", ridge);
        return firstPrimitive(load("a.obj", roof + first + "\nf 1 2 3\n" + second + "\nf 2 1 4\n")).normals;
    };
    const vec3 up(0, 0, 1);
    EXPECT_THAT(normalsOf(1, "s 1", ""), AllOf(SizeIs(4), Contains(up)));
    EXPECT_THAT(normalsOf(1, "s 1", "s 2"), AllOf(SizeIs(6), Not(Contains(up))));
    EXPECT_THAT(normalsOf(1, "s 1", "s off"), AllOf(SizeIs(6), Not(Contains(up))));
    EXPECT_THAT(normalsOf(0.1, "s off", ""), IsEmpty());
    EXPECT_THAT(normalsOf(0.1, "", ""), AllOf(SizeIs(4), Contains(up)));
    EXPECT_THAT(normalsOf(1, "", ""), AllOf(SizeIs(6), Not(Contains(up))));
}

TEST_F(Obj, ObjectsHoldTheirGroups) {
    const Scene scene =
        load("a.obj", corners + "o Old car\ng left door\nf 1 2 3\ng roof\nf 1 2 3\ng left door\nf 1 2 3\nl 1 2");
    ASSERT_EQ(scene.nodes.size(), 3U);
    EXPECT_EQ(scene.nodes[0].name, "Old car");
    EXPECT_EQ(scene.nodes[1].name, "left door");
    EXPECT_EQ(scene.nodes[2].parent, 0U);
    EXPECT_EQ(firstPrimitive(scene).indices.size(), 6U);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("lines")));
}

TEST_F(Obj, ASurveyFarFromTheOriginKeepsItsMillimetres) {
    const Scene scene = load("a.obj", "v 5000000.001 0 0\nv 5000001 0 0\nv 5000001 1 0\nf 1 2 3");
    EXPECT_NEAR(scene.nodes[0].transform.translation.x + firstPrimitive(scene).positions[0].x, 5000000.001, 1e-6);
}

TEST_F(Obj, PhongBecomesPbr) {
    const Material matte = materialOf("Kd 0.5\nKs 0 0 0\nKe 3 2 1\nd 0.25\n");
    EXPECT_EQ(matte.baseColor, vec4(0.5, 0.5, 0.5, 0.25));
    EXPECT_EQ(matte.alphaMode, AlphaMode::Blend);
    EXPECT_EQ(matte.emission, vec3(3, 2, 1));
    EXPECT_EQ(matte.specular, 0.0F);

    const Material glossy = materialOf("Ks 0.5 0.5 0.5\nNs 30\nTr 1\nillum 4\n");
    EXPECT_FLOAT_EQ(glossy.roughness, 0.5F);
    EXPECT_EQ(glossy.specularColor * glossy.specular, vec3(1));
    EXPECT_TRUE(glossy.alphaMode == AlphaMode::Opaque && glossy.transmission == 0.0F);

    const Material mirror = materialOf("Kd 0.01 0.01 0.01\nKs 0.75 0.75 0.5\nillum 5\n");
    EXPECT_EQ(vec2(mirror.metallic, mirror.roughness), vec2(1, 0));
    EXPECT_EQ(mirror.baseColor, vec4(0.75, 0.75, 0.5, 1));

    const Material glass = materialOf("Kd 0 0 0\nTf 0.1 0.1 0.1\nNi 2.5\nillum 7\n");
    EXPECT_EQ(glass.baseColor, vec4(1));
    EXPECT_EQ(vec3(glass.transmission, glass.ior, glass.roughness), vec3(1, 2.5, 0));
    EXPECT_TRUE(glass.volume);

    const Material blender = withMtl("Ns 250\nKa 0.75 0.75 0.75\nillum 3\n", "# Blender 4.2 MTL File\n").materials[0];
    EXPECT_EQ(vec2(blender.metallic, blender.roughness), vec2(0.75, 0.5));
}

TEST_F(Obj, TexturesAreFoundDespiteWindowsPaths) {
    folder.write("maps/Old Wood.png", encodePng(Image8(1, 1, {1, 2, 3, 255})));
    for (const char* path :
         {"maps/Old Wood.png", ".\\MAPS\\old wood.PNG", R"(C:\Users\me\maps\Old Wood.png)", "\"maps/Old Wood.png\"",
          "-blendu on -mm 0 1 maps/Old Wood.png", "//maps/Old Wood.png", "maps/Old Wood.png\t# oak"}) {
        EXPECT_EQ(withMtl(fmt::format("map_Kd {} \r\n", path)).images.at(0).pixels[0], u8vec4(1, 2, 3, 255)) << path;
    }
    const Texture texture = materialOf("map_Kd -s 2 4 1 -o 0.5 1 -clamp on maps/Old Wood.png").baseColorTexture.value();
    EXPECT_EQ(texture.transform * vec3(1, 0.75, 1), vec2(2.5, -1));  // (1, 0.25) goes to (2.5, 2) in the file's terms
    EXPECT_EQ(texture.sampler.wrapV, Wrap::Clamp);
}

TEST_F(Obj, MapsAreRecast) {
    Image8 ramp(4, 1);
    for (uint32_t x = 0; x < 4; ++x) ramp.at(x, 0) = u8vec4(glm::uvec3(60 * x), 255);
    folder.write("ramp.png", encodePng(ramp));
    folder.write("blue.png", encodePng(Image8(1, 1, {128, 100, 250, 255})));
    const Scene scene =
        withMtl("map_Kd blue.png\nmap_d ramp.png\nbump -bm 2 ramp.png\nmap_Ns ramp.png\nmap_Ke blue.png");
    const Material& material = scene.materials[0];
    const auto pixelOf = [&](const std::optional<Texture>& map) {
        return scene.images[map.value().image].pixels.at(1);
    };
    EXPECT_EQ(material.alphaMode, AlphaMode::Mask);
    EXPECT_EQ(pixelOf(material.baseColorTexture), u8vec4(128, 100, 250, 60));
    EXPECT_EQ(pixelOf(material.metallicRoughnessTexture).g, 195);
    EXPECT_LT(pixelOf(material.normalTexture).r, 64);  // ground that rises to the right faces left
    EXPECT_EQ(material.normalScale, 2.0F);
    EXPECT_EQ(material.emission, vec3(1));
    EXPECT_THAT(firstPrimitive(scene).tangents, SizeIs(3));
    EXPECT_EQ(withMtl("map_Bump blue.png").images.at(0).pixels[0], u8vec4(128, 100, 250, 255));
}

TEST_F(Obj, MissingFilesAreNamedAndTheSceneLoads) {
    const Material material = materialOf("map_Kd gone.png\nKe 1 1 1\nmap_Ke gone.png");
    EXPECT_FALSE(material.baseColorTexture);
    EXPECT_EQ(material.emission, vec3(0));
    load("b.obj", "mtllib my paints.mtl\nusemtl red\n" + triangle);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("gone.png is missing"), HasSubstr("my paints.mtl is missing")));
}

TEST_F(Obj, TheMtlBesideItIsFound) {
    folder.write("A.MTL", "newmtl red\nKd 1 0 0");
    folder.write("two words.mtl", "newmtl red\nKd 1 0 0");
    folder.write("other.mtl", "newmtl blue");
    for (const std::string library :
         {"", "mtllib", "mtllib renamed.mtl", "mtllib two words.mtl", "mtllib other.mtl a.mtl"}) {
        EXPECT_EQ(load("a.obj", fmt::format("{}\nusemtl red\n{}", library, triangle)).materials[0].baseColor,
                  vec4(1, 0, 0, 1));
    }
}

TEST_F(Obj, TheFirstLibraryWithANameHasTheSay) {
    folder.write("z.mtl", "newmtl paint\nKd 1 0 0");
    folder.write("b.mtl", "newmtl paint\nKd 0 0 1");
    for (const std::string libraries : {"mtllib z.mtl b.mtl\n", "mtllib z.mtl\nmtllib b.mtl\n"}) {
        EXPECT_EQ(load("a.obj", fmt::format("{}usemtl paint\n{}", libraries, triangle)).materials[0].baseColor,
                  vec4(1, 0, 0, 1));
    }
}

TEST_F(Obj, ABackslashContinuesANumberButNotAPath) {
    EXPECT_EQ(materialOf("Kd 1 0\\\n0").baseColor, vec4(1, 0, 0, 1));
    EXPECT_EQ(materialOf("map_Ka C:\\maps\\\nKd 1 0 0").baseColor, vec4(1, 0, 0, 1));
}

TEST_F(Obj, BadFilesAreRefusedByLine) {
    const std::vector<std::pair<std::string, const char*>> cases{
        {"f 1 2 4", "line 4: vertex 4 is out of range: there are 3"},
        {"f 1 2 4294967297", "line 4: vertex 4294967297 is out of range"},
        {"f 0 1 2", "line 4: vertex 0 is out of range"},
        {"f -4 1 2", "line 4: vertex -4 is out of range"},
        {"f 1/1 2/1 3/1", "line 4: texture coordinate 1 is out of range"},
        {"f 1 2", "line 4: a face needs three corners"},
        {"v 0 nan 0", "line 4: nan is not finite"},
        {"v 0 0 1.#INF", "line 4: the position is not finite"},
        {"v 0,5 0 0", "line 4: \"0,5\" is not a number; decimals take a point"},
        {"v 0 0", "line 4: a number is missing"},
        {"", "there is nothing to draw"},
        {std::string("f\0 1", 4), "it is not ASCII or UTF-8 text"},
        {"f 1 2 3\nmtllib http://example.invalid/a.mtl", "is remote"},
    };
    for (const auto& [last, message] : cases) EXPECT_THAT(refusal("bad.obj", corners + last), HasSubstr(message));
    folder.write("bad.mtl", "newmtl a\nKd red");
    EXPECT_THAT(refusal("bad.obj", triangle), HasSubstr("bad.mtl: line 2: \"red\" is not a number"));
    folder.write("bad.mtl", "newmtl a\nKd -1.#IND00 0 0");
    EXPECT_THAT(refusal("bad.obj", triangle), HasSubstr("bad.mtl: line 2: the colour is not finite"));
}

TEST_F(Obj, ACommentMayFollowANameButANumberIsPartOfIt) {
    folder.write("set #1.mtl", "newmtl red # brick\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\nnewmtl Paint #1\nKd 0 1 0");
    const auto colorOf = [&](const char* name) {
        const std::string text = fmt::format("mtllib set #1.mtl # paints\nusemtl {}\n{}", name, triangle);
        return vec3(load("a.obj", text).materials.at(0).baseColor);
    };
    EXPECT_EQ(colorOf("red"), vec3(1, 0, 0));
    EXPECT_EQ(colorOf("blue #sky"), vec3(0, 0, 1));
    EXPECT_EQ(colorOf("Paint #1"), vec3(0, 1, 0));
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_EQ(colorOf("Paint #2"), vec3(0.8F));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("Paint #2")));
}

TEST_F(Obj, AMistypedStatementIsNamed) {
    load("a.obj", triangle + "f1 3 2\nF 1 3 2");
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("unknown statements are ignored: 2, from \"f1\" on line 5")));
}

}  // namespace
}  // namespace raygauge::test
