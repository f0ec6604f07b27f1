#include "raygauge/builtin.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numbers>

#include "raygauge/edit.hpp"
#include "raygauge/error.hpp"
#include "raygauge/view.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "scene/surface_samples.hpp"

namespace raygauge::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Positive when the triangles face outwards. Also checks that the normals face the same way.
double enclosedVolume(const Primitive& shape) {
    double volume = 0.0;
    for (size_t first = 0; first < shape.indices.size(); first += 3) {
        const auto corner = [&](size_t which) { return shape.positions[shape.indices[first + which]]; };
        const glm::vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        EXPECT_GT(glm::dot(area, shape.normals[shape.indices[first]]), 0);
        volume += glm::dot(area, corner(0)) / 6;
    }
    return volume;
}

TEST(Shapes, EncloseTheirVolumes) {
    constexpr double pi = std::numbers::pi;
    EXPECT_NEAR(enclosedVolume(shapes::sphere(1, 64)), 4 * pi / 3, 0.03);
    EXPECT_NEAR(enclosedVolume(shapes::torus(1, 0.25, 64, 32)), pi * pi / 8, 0.02);
    Primitive box = shapes::transformed(shapes::box({1, 1, 1}, {2, 3, 4}), glm::mat3(-1.0F));
    shapes::splitUntil(box, 63);
    EXPECT_EQ(box.indices.size(), 3 * 63);
    EXPECT_NEAR(enclosedVolume(box), 6, 1e-4);
}

TEST(Builtin, TheHallIsValidModestAndMoving) {
    const Scene hall = hallScene();
    validate(hall);
    EXPECT_LT(triangleCount(hall), 60000);
    EXPECT_LT(lightCount(hall), 10);
    const Pose start(hall);
    const Pose later(hall, 1.0);
    bool lightMoved = false;
    bool meshMoved = false;
    for (uint32_t node = 0; node < hall.nodes.size(); ++node) {
        if (start.worldFromNode(node) == later.worldFromNode(node)) continue;
        lightMoved |= hall.nodes[node].light.has_value();
        meshMoved |= hall.nodes[node].mesh.has_value();
    }
    EXPECT_TRUE(lightMoved);
    EXPECT_TRUE(meshMoved);
}

TEST(Builtin, TheArenaIsValidAndMovesItsSkinsBodiesAndLights) {
    const Scene arena = arenaScene();
    validate(arena);
    const Pose start(arena);
    const Pose later(arena, 1.0);
    int lights = 0;
    int bodies = 0;
    for (uint32_t node = 0; node < arena.nodes.size(); ++node) {
        if (start.worldFromNode(node) == later.worldFromNode(node)) continue;
        lights += arena.nodes[node].light ? 1 : 0;
        bodies += arena.nodes[node].mesh ? 1 : 0;
    }
    EXPECT_EQ(arena.skins.size(), 12U);
    EXPECT_GE(bodies, 160);
    EXPECT_EQ(lights, 6);
}

uint64_t orbitingTriangles(const MirrorSceneOptions& options) {
    Scene scene = mirrorScene(options);
    validate(scene);
    std::ranges::find(scene.nodes, "mirror", &Node::name)->mesh.reset();
    return triangleCount(scene);
}

TEST(Builtin, TheMirrorSceneHasTheTrianglesAskedFor) {
    for (const uint32_t triangles : {12, 13, 24, 383, 384, 2225, 6001, 480700}) {
        EXPECT_EQ(orbitingTriangles({.triangles = triangles}), triangles);
    }
    EXPECT_THAT([] { (void)mirrorScene({.triangles = 11}); }, ThrowsMessage<InputError>(HasSubstr("from 12 to")));
}

Scene crate() {
    Scene scene;
    scene.images.emplace_back(1, 1);
    addObject(scene, shapes::box({0, 0, 0}, {300, 300, 300}), {.baseColorTexture = Texture{}},
              {.name = "crate", .transform = {{1e5, 0, 0}}});
    return scene;
}

TEST(Builtin, TheMirrorSceneFitsAUsersModels) {
    EXPECT_EQ(orbitingTriangles({.triangles = 2225, .model = crate()}), 185 * 12);
    const Scene scene = mirrorScene({.model = crate(), .mirrorModel = crate()});
    EXPECT_NEAR(worldBounds(Pose(scene)).max.x, 3, 0.5);
    EXPECT_EQ(scene.materials[scene.meshes[0].primitives[0].material].roughness, 0);
    EXPECT_EQ(scene.materials[scene.meshes[1].primitives[0].material].baseColorTexture.value_or(Texture{}).image, 1);
}

TEST(Edit, AMirrorLeavesOtherInstancesAlone) {
    Scene scene = crate();
    const uint32_t group = add(scene.nodes, {.name = "group"});
    const uint32_t child = add(scene.nodes, {.parent = group, .mesh = 0});
    makeMirror(scene, "group");
    EXPECT_EQ(scene.nodes[child].mesh, 1);
    EXPECT_EQ(scene.materials[scene.meshes[1].primitives[0].material].metallic, 1);
    EXPECT_EQ(scene.meshes[0].primitives[0].material, 0);
    EXPECT_THAT([&] { makeMirror(scene, "create"); }, ThrowsMessage<InputError>(HasSubstr("\"crate\"")));
}

TEST(Edit, ARangeGoesOnlyToLightsThatLackOne) {
    Scene scene{.lights = {{}, {.range = 2.0F}, {.type = LightType::Directional}}};
    limitLightRange(scene, 5);
    EXPECT_EQ(scene.lights[0].range, 5);
    EXPECT_EQ(scene.lights[1].range, 2);
    EXPECT_FALSE(scene.lights[2].range);
    EXPECT_THROW(limitLightRange(scene, 0), InputError);
}

TEST(Edit, SelectsAnAnimationByNameBeforeIndex) {
    Scene scene{.animations = {{.name = "2"}, {.name = "Walk"}, {.name = "Run"}}};
    for (const auto& [text, index] : {std::pair{"Run", 2}, {"1", 1}, {"2", 0}}) {
        selectAnimation(scene, text);
        EXPECT_EQ(scene.activeAnimation, index);
    }
    for (const char* text : {"3", "1x", "", "99999999999"}) {
        EXPECT_THAT([&] { selectAnimation(scene, text); }, ThrowsMessage<InputError>(HasSubstr("1 \"Walk\"")));
    }
}

TEST(Edit, AboutEightScatteredLightsReachAPointWhateverTheirCount) {
    Scene room;
    addObject(room, shapes::box({0, 0, 0}, {10, 3, 6}), {});
    std::ranges::reverse(room.meshes[0].primitives[0].indices);
    const std::vector<SurfaceSample> points = sampleSurfaces(Pose(room), SurfaceWeight::Area, 200, 7);
    for (const uint32_t count : {64, 1024, 16384}) {
        Scene scene = room;
        scatterLights(scene, count);
        ASSERT_EQ(lightCount(scene), count);
        int pairs = 0;
        for (uint32_t light = 0; light < count; ++light) {
            const glm::dvec3 position = scene.nodes[light + 1].transform.translation;
            const float range = scene.lights[light].range.value_or(0);
            ASSERT_EQ(position, glm::clamp(position, {0, 0, 0}, {10, 3, 6}));
            for (const SurfaceSample& point : points) pairs += glm::distance(point.position, position) < range ? 1 : 0;
        }
        EXPECT_NEAR(pairs / 200.0, 8, 1) << count;
    }
}

TEST(Edit, ScatteredLightsFollowTheSeed) {
    const auto lastLight = [](uint32_t seed) {
        Scene scene = crate();
        scatterLights(scene, 1, seed);
        validate(scene);
        return scene.nodes.back().transform.translation;
    };
    EXPECT_EQ(lastLight(1), lastLight(1));
    EXPECT_NE(lastLight(1), lastLight(2));
}

}  // namespace
}  // namespace raygauge::test
