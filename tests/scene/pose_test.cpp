#include "raygauge/pose.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "raygauge/edit.hpp"
#include "raygauge/error.hpp"
#include "raygauge/view.hpp"
#include "scene/assemble.hpp"
#include "scene/deform.hpp"
#include "scene/shapes.hpp"
#include "tests/support/matchers.hpp"

namespace raygauge::test {
namespace {

/// Node 0 plays the channel, node 1 is its child one metre along X, and node 2 stands apart.
Scene animated(const Channel& channel) {
    Scene scene;
    scene.nodes = {{}, {.parent = 0, .transform = {{1, 0, 0}}}, {.transform = {{0, 5, 0}}}};
    scene.animations = {{.channels = {channel}}};
    return scene;
}

glm::dvec3 childAt(const Scene& scene, double seconds) {
    return Pose(scene, seconds).worldFromNode(1)[3];
}

TEST(Pose, InterpolatesHoldsAndLoops) {
    Scene scene = animated({.times = {1, 3}, .values = {0, 0, 0, 0, 4, 0}});
    EXPECT_TRUE(near(childAt(scene, 0.5), {1, 0, 0}));
    EXPECT_TRUE(near(childAt(scene, 1.5), {1, 1, 0}));
    EXPECT_TRUE(near(childAt(scene, 3.0), {1, 4, 0}));
    EXPECT_TRUE(near(childAt(scene, 5.0), {1, 2, 0}));
    EXPECT_TRUE(near(childAt(scene, -0.5), {1, 3, 0}));
    EXPECT_THROW(Pose(scene, NAN), InputError);

    scene.animations[0].channels[0].interpolation = Interpolation::Step;
    EXPECT_TRUE(near(childAt(scene, 2.9), {1, 0, 0}));
    EXPECT_TRUE(near(childAt(scene, 3.0), {1, 4, 0}));
}

TEST(Pose, CubicKeysReproduceACubic) {
    // y = t^3 and z = 1 + t, with the unused outer tangents set to 9.
    const Scene scene = animated({.interpolation = Interpolation::Cubic,
                                  .times = {0, 2},
                                  .values = {9, 9, 9, 0, 0, 1, 0, 0, 1, 0, 12, 1, 0, 8, 3, 9, 9, 9}});
    EXPECT_TRUE(near(childAt(scene, 0.5), {1, 0.125, 1.5}));
    EXPECT_TRUE(near(childAt(scene, 2.0), {1, 8, 3}));
}

TEST(Pose, RotatesEvenlyAndTheShortWay) {
    const float half = std::sqrt(0.5F);
    const Scene scene =
        animated({.property = AnimatedProperty::Rotation, .times = {0, 3}, .values = {0, 0, 0, 1, 0, 0, -half, -half}});
    EXPECT_TRUE(near(childAt(scene, 1.0), {std::sqrt(0.75), 0.5, 0}));
}

TEST(Pose, MovesOnlyAnimatedAndMovableNodes) {
    Scene scene = animated({.property = AnimatedProperty::Scale, .times = {0}, .values = {2, 2, 2}});
    scene.nodes.push_back({.matrix = glm::translate(glm::dmat4(1.0), {7, 0, 0}), .movable = true});
    Pose pose(scene);
    EXPECT_TRUE(pose.moves(1));
    EXPECT_FALSE(pose.moves(2));
    EXPECT_TRUE(near(pose.worldFromNode(1)[3], {2, 0, 0}));
    EXPECT_TRUE(near(pose.worldFromNode(3)[3], {7, 0, 0}));
    pose.place(3, {{0, 0, 1}});
    pose.setTime(1.0);
    EXPECT_TRUE(near(pose.worldFromNode(3)[3], {0, 0, 1}));
    EXPECT_THROW(pose.place(2, {}), InputError);
}

TEST(Pose, KeepsATemporarySceneAndBorrowsANamedOne) {
    const Channel rising{.times = {0, 2}, .values = {0, 0, 0, 0, 4, 0}};
    std::optional<Pose> first(std::in_place, animated(rising));
    Pose copy = *first;
    first.reset();
    Pose typical = typicalPose(animated(rising));
    for (Pose* pose : {&copy, &typical}) {
        pose->setTime(1.0);
        EXPECT_EQ(pose->scene().nodes.size(), 3);
        EXPECT_TRUE(near(pose->worldFromNode(1)[3], {1, 2, 0}));
    }
    const Scene named = animated(rising);
    EXPECT_EQ(&Pose(named).scene(), &named);
}

TEST(Pose, PlaysSeveralAnimationsOnOneClock) {
    Scene scene = animated({.times = {0, 2}, .values = {0, 0, 0, 0, 2, 0}});
    scene.animations[0].name = "rise";
    scene.animations.push_back({"slide", {{.node = 2, .times = {0, 4}, .values = {0, 0, 0, 4, 0, 0}}}});
    scene.animations.push_back({"sink, slowly", {{.times = {0, 2}, .values = {0, 0, 0, 0, -1, 0}}}});
    // The height of node 0 and the X of node 2.
    const auto playing = [&](std::string_view selection, double seconds) {
        selectAnimation(scene, selection);
        const Pose pose(scene, seconds);
        return glm::dvec2(pose.worldFromNode(0)[3].y, pose.worldFromNode(2)[3].x);
    };
    EXPECT_EQ(playing("rise, 1", 1), glm::dvec2(1, 1));
    EXPECT_EQ(playing("rise,slide", 3), glm::dvec2(2, 3)) << "the shorter one holds its last key";
    EXPECT_EQ(playing("rise,slide", 5), glm::dvec2(1, 1));
    EXPECT_EQ(playing("all", 1), glm::dvec2(-0.5, 1)) << "the last one decides";
    EXPECT_EQ(playing("2,0", 1), glm::dvec2(1, 0));
    EXPECT_EQ(playing("sink, slowly", 1), glm::dvec2(-0.5, 0));
    scene.animations[1].name = "all";
    EXPECT_EQ(playing("all", 1), glm::dvec2(0, 1));
    for (const char* wrong : {"rise,fall", "0,3", ","}) EXPECT_THROW(selectAnimation(scene, wrong), InputError);
}

TEST(Pose, DifferentLightingNeverSharesARevision) {
    const Scene scene{.lights = {Light{}}};
    Pose first(scene);
    Pose second = first;
    EXPECT_EQ(first.lightingRevision(), second.lightingRevision());
    first.setLight(0, {.intensity = 2});
    second.setFalloff({.curve = FalloffCurve::Plateau});
    EXPECT_NE(first.lightingRevision(), second.lightingRevision());
    EXPECT_EQ(first.lights()[0].intensity, 2);
    EXPECT_THROW(first.setLight(1, {}), InputError);
    EXPECT_THROW(first.setFalloff({.alpha = 1}), InputError);
}

TEST(Deform, AppliesAnimatedMorphWeights) {
    const Scene scene = animated({.property = AnimatedProperty::Weights, .times = {0, 1}, .values = {0, 0, 1, 0.5F}});
    const Primitive point{.positions = {{1, 0, 0}},
                          .normals = {{0, 0, 1}},
                          .targets = {{.positions = {{0, 2, 0}}}, {.positions = {{0, 0, 4}}, .normals = {{4, 0, 0}}}}};
    const Pose pose(scene, 0.5);
    EXPECT_TRUE(pose.deforms(0));
    EXPECT_FALSE(pose.deforms(1));
    const DeformedVertices vertices = deform(pose, 0, point);
    EXPECT_TRUE(near(vertices.positions[0], {1, 1, 1}));
    EXPECT_TRUE(near(vertices.normals[0], {std::sqrt(0.5), 0, std::sqrt(0.5)}));
}

TEST(Deform, SkinsPreciselyFarFromTheOriginAndIgnoresTheNodesTransform) {
    Scene scene;
    scene.nodes = {{.transform = {{1e7, 0, 0}}},
                   {.parent = 0, .transform = {.rotation = glm::angleAxis(glm::radians(90.0), glm::dvec3(0, 0, 1))}},
                   {.transform = {{0, 99, 0}}, .skin = 0}};
    scene.skins = {{.joints = {0, 1}, .inverseBinds = {glm::mat4(1.0F), glm::mat4(1.0F)}}};
    const Primitive point{.positions = {{0.002F, 0, 0}},
                          .normals = {{1, 0, 0}},
                          .influences = {{{.joints = {0, 1, 0, 0}, .weights = {0.4F, 0.4F, 0, 0}}}}};
    const Pose pose(scene);
    const DeformedVertices vertices = deform(pose, 2, point);
    EXPECT_TRUE(near(worldFromMesh(pose, 2) * glm::dvec4(vertices.positions[0], 1), {1e7 + 0.001, 0.001, 0}, 1e-7));
    EXPECT_TRUE(near(vertices.normals[0], {std::sqrt(0.5), std::sqrt(0.5), 0}));

    scene.nodes[0].transform.scale = {0, 0, 0};
    EXPECT_TRUE(std::isfinite(deform(Pose(scene), 2, point).positions[0].x));
}

/// Node 2 shows two squares that face +X. Joint 0 moves the first and joint 1 the second.
Scene twoSkinnedSquares(const Transform& first, const Transform& second) {
    Scene scene{.nodes = {{.transform = first}, {.transform = second}},
                .skins = {{.joints = {0, 1}, .inverseBinds = {glm::mat4(1.0F), glm::mat4(1.0F)}}}};
    Primitive squares = shapes::quad({0, 0, 0}, {0, 0, -1}, {0, 1, 0});
    shapes::append(squares, Primitive(squares));
    squares.influences = {std::vector<JointWeights>(4, {{0, 0, 0, 0}, {1, 0, 0, 0}})};
    squares.influences[0].resize(8, {{1, 0, 0, 0}, {1, 0, 0, 0}});
    addObject(scene, squares, {}, {.skin = 0});
    return scene;
}

TEST(Deform, AJointScaledToZeroHidesItsOwnTrianglesAndNoOthers) {
    const Bounds bounds = worldBounds(Pose(twoSkinnedSquares({.translation = {0, -500, 0}, .scale = {0, 0, 0}}, {})));
    EXPECT_TRUE(near(bounds.min, {0, -1, -1}));
    EXPECT_TRUE(near(bounds.max, {0, 1, 1}));

    Scene growing = twoSkinnedSquares({.scale = {0, 0, 0}}, {});
    growing.animations = {
        {.channels = {
             {.node = 1, .property = AnimatedProperty::Scale, .times = {0, 2}, .values = {0, 0, 0, 4, 4, 4}}}}};
    EXPECT_TRUE(near(worldBounds(typicalPose(growing)).max, {0, 2, 2}));
}

TEST(Deform, AFlattenedJointKeepsItsNormalsAndAMirroredSkeletonItsWinding) {
    const Pose flat(twoSkinnedSquares({}, {.scale = {0, 1e-12, 1e-12}}));
    EXPECT_TRUE(near(deform(flat, 2, flat.scene().meshes[0].primitives[0]).normals.at(7), {1, 0, 0}));
    const Transform mirrored{.scale = {-2, 2, 2}};
    EXPECT_NEAR(glm::determinant(worldFromMesh(Pose(twoSkinnedSquares(mirrored, mirrored)), 2)), -1, 1e-12);
}

TEST(View, LooksAtItsTargetEvenStraightDown) {
    const View down = lookAt({0, 3, 0}, {0, 0, 0});
    EXPECT_TRUE(near(down.worldFromCamera[2], {0, 1, 0}));
    EXPECT_TRUE(near(down.worldFromCamera[0], {1, 0, 0}));
    EXPECT_TRUE(near(lookAt({0, 0, 0}, {1, 0, 0}).worldFromCamera[1], {0, 1, 0}));
    EXPECT_THROW((void)lookAt({1, 2, 3}, {1, 2, 3}), InputError);
}

TEST(View, DefaultsToTheFirstCameraWithoutItsScale) {
    Scene scene{.cameras = {{.name = "first"}, {.name = "second"}}};
    scene.nodes = {{.camera = 1}, {.transform = {.translation = {1, 2, 3}, .scale = {2, 3, 4}}, .camera = 0}};
    const View view = defaultView(Pose(scene), 1.0);
    EXPECT_EQ(view.camera.name, "first");
    EXPECT_EQ(view.worldFromCamera, glm::translate(glm::dmat4(1.0), {1, 2, 3}));
}

TEST(View, FramesASceneOfAnySizeTightly) {
    for (const double scale : {1e-3, 1.0, 1e3}) {
        for (const double aspect : {0.5, 2.0}) {
            Scene scene;
            const Primitive box = shapes::box({0, 0, 0}, {3, 2, 1});
            addObject(scene, box, {}, {.transform = {.translation = {1e4, 0, 0}, .scale = glm::dvec3(scale)}});
            const Pose pose(scene);
            EXPECT_TRUE(near(worldBounds(pose).max, {1e4 + 3 * scale, 2 * scale, scale}));
            const View view = defaultView(pose, aspect);
            const double slope = std::tan(std::get<Perspective>(view.camera.projection).verticalFov / 2);
            double farthestOut = 0.0;
            for (const glm::vec3& corner : box.positions) {
                const glm::dvec3 seen =
                    glm::inverse(view.worldFromCamera) * pose.worldFromNode(0) * glm::dvec4(corner, 1);
                EXPECT_GT(-seen.z, view.camera.nearPlane);
                farthestOut =
                    std::max(farthestOut, std::max(std::abs(seen.x) / aspect, std::abs(seen.y)) / -seen.z / slope);
            }
            EXPECT_NEAR(farthestOut, 0.9, 0.09);
        }
    }
}

}  // namespace
}  // namespace raygauge::test
