#include <gmock/gmock.h>

#include <cmath>

#include "raygauge/error.hpp"
#include "raygauge/limits.hpp"
#include "raygauge/scene.hpp"
#include "scene/tangents.hpp"

namespace raygauge {
namespace {

using glm::vec3, glm::vec4;
using testing::AllOf, testing::Each;

/// A normal-mapped, skinned and animated square that faces +Z, with its image upright.
Scene squareScene() {
    const Primitive square{.indices = {0, 1, 2, 0, 2, 3},
                           .positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                           .normals = std::vector<vec3>(4, {0, 0, 1}),
                           .uvs = {{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}, {}}},
                           .influences = {std::vector<JointWeights>(4, {.weights = {1, 0, 0, 0}})},
                           .targets = {{.positions = std::vector<vec3>(4, vec3(1))}}};
    return {.nodes = {{.light = 0, .camera = 0}, {.parent = 0, .mesh = 0, .skin = 0}},
            .meshes = {{.name = "square", .primitives = {square}}},
            .materials = {{.normalTexture = Texture{}}},
            .images = {Image8(1, 1)},
            .lights = {{}},
            .cameras = {{}},
            .skins = {{.joints = {0}, .inverseBinds = {glm::mat4(1)}}},
            .animations = {{.channels = {{.times = {0, 1}, .values = {0, 0, 0, 1, 1, 1}}}}}};
}

Primitive& squareOf(Scene& scene) {
    return scene.meshes[0].primitives[0];
}

Channel& channelOf(Scene& scene) {
    return scene.animations[0].channels[0];
}

TEST(Validate, NamesEachFault) {
    ASSERT_NO_THROW(validate(squareScene()));
    const std::vector<std::pair<void (*)(Scene&), const char*>> faults{
        {[](Scene& s) { squareOf(s).indices[5] = 4; }, "meshes[0] \"square\": primitives[0]: vertex 4 is out of range"},
        {[](Scene& s) { squareOf(s).indices.pop_back(); }, "there are 5 indices"},
        {[](Scene& s) { squareOf(s).positions[2].y = NAN; }, "position 2 is not finite"},
        {[](Scene& s) { squareOf(s).normals.pop_back(); }, "4 vertices have 3 normals"},
        {[](Scene& s) { squareOf(s).uvs[1].resize(1); }, "4 vertices have 1 UVs"},
        {[](Scene& s) { squareOf(s).targets[0].normals.resize(2); }, "targets[0]: 4 vertices have 2 normals"},
        {[](Scene& s) { squareOf(s).influences[0][3].joints.w = 1; }, "nodes[1]: the mesh's joint 1 is out of range"},
        {[](Scene& s) { squareOf(s).influences.clear(); }, "has no joint weights"},
        {[](Scene& s) { squareOf(s).material = 1; }, "material 1 is out of range"},
        {[](Scene& s) { s.materials[0].roughness = NAN; }, "materials[0]: roughness is nan"},
        {[](Scene& s) { s.materials[0].emissionTexture = Texture{.image = 1}; }, "emissionTexture: image 1 is out"},
        {[](Scene& s) { s.materials[0].normalTexture = Texture{.uvSet = 2}; }, "UV set 2 is out of range"},
        {[](Scene& s) { s.images[0].width = 2; }, "images[0]: a 2x1 image has 1 pixels"},
        {[](Scene& s) { s.images[0] = Image8(16'385, 1); }, "past the limit of 16384"},
        {[](Scene& s) { s.lights[0].range = 0.0F; }, "lights[0]: range is 0"},
        {[](Scene& s) { s.lights.resize(limits::lights + 1); }, "lights are past the limit"},
        {[](Scene& s) { s.cameras[0].projection = Perspective{60.0F}; }, "cameras[0]: the field of view is 60 radians"},
        {[](Scene& s) { s.nodes[0].parent = 1; }, "nodes[0]: its parent, node 1, does not come before it"},
        {[](Scene& s) { s.nodes[0].light = 1; }, "nodes[0]: light 1 is out of range"},
        {[](Scene& s) { s.nodes[0].transform.rotation.w = 0; }, "not a unit quaternion"},
        {[](Scene& s) { s.nodes[0].matrix = glm::dmat4(2); }, "last row"},
        {[](Scene& s) { s.nodes[0].transform.scale.x = s.nodes[1].transform.scale.x = 1e10; }, "to world space"},
        {[](Scene& s) { s.nodes[1].weights = {1, 1}; }, "2 weights for 1 morph targets"},
        {[](Scene& s) { s.nodes.pop_back(); }, "nothing to draw"},
        {[](Scene& s) { s.skins[0].joints[0] = 2; }, "skins[0]: joint node 2 is out of range"},
        {[](Scene& s) { s.skins[0].inverseBinds.clear(); }, "0 inverse bind matrices"},
        {[](Scene& s) { channelOf(s).times = {1, 0}; }, "channels[0]: the times do not ascend"},
        {[](Scene& s) { channelOf(s).values[4] = INFINITY; }, "value 4 is not finite"},
        {[](Scene& s) { channelOf(s).interpolation = Interpolation::Cubic; }, "2 keys need 18 numbers"},
        {[](Scene& s) { channelOf(s).property = AnimatedProperty::Weights; }, "node 0 has no morph targets"},
        {[](Scene& s) { s.activeAnimation = 1; }, "active animation 1"},
        {[](Scene& s) { s.sky = UniformSky{vec3(-1)}; }, "sky: radiance is -1"},
        {[](Scene& s) { s.sky = PanoramaSky{Image(2, 1, vec4(NAN))}; }, "sky: a pixel's radiance is nan"},
        {[](Scene& s) { s.sky = CubeSky{{Image(1, 1)}}; }, "sky: a face is 0x0"},
        {[](Scene& s) { s.falloff.alpha = 1.0F; }, "alpha"},
    };
    for (const auto& [spoil, message] : faults) {
        Scene scene = squareScene();
        spoil(scene);
        EXPECT_THAT([&] { validate(scene); }, testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
    }
}

TEST(Tangents, RedPointsRightAndGreenUpInTheImage) {
    Scene scene = squareScene();
    generateMissingTangents(scene);
    EXPECT_THAT(squareOf(scene).tangents, AllOf(testing::SizeIs(4), Each(vec4(1, 0, 0, 1))));
}

TEST(Tangents, VerticesSplitWhereUvsAreMirrored) {
    Scene scene = squareScene();
    Primitive& square = squareOf(scene);
    square.uvs[0][3] = square.uvs[0][1];
    generateMissingTangents(scene);
    ASSERT_EQ(square.positions.size(), 6U);
    for (size_t corner = 0; corner < 6; ++corner) {
        EXPECT_EQ(square.tangents[square.indices[corner]], corner < 3 ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, -1));
    }
    EXPECT_NO_THROW(validate(scene));
}

TEST(Tangents, DegenerateUvsAndMissingNormalsStillGiveAFrame) {
    Scene scene = squareScene();
    squareOf(scene).normals.clear();
    squareOf(scene).uvs[0].assign(4, glm::vec2(0.5F));
    generateMissingTangents(scene);
    EXPECT_THAT(squareOf(scene).normals, AllOf(testing::SizeIs(6), Each(vec3(0, 0, 1))));
    EXPECT_THAT(squareOf(scene).tangents, Each(vec4(1, 0, 0, 1)));
    EXPECT_NO_THROW(validate(scene));
}

}  // namespace
}  // namespace raygauge
