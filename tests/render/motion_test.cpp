// What the GPU deforms, refits and rebuilds, against the same pose worked out on the CPU and loaded as a still scene.
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <random>

#include "pack/rest_mesh.hpp"
#include "scene/assemble.hpp"
#include "scene/deform.hpp"
#include "scene/shapes.hpp"
#include "tests/support/picture_difference.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

const View frontView = lookAt({0.1, 2.0, 6.0}, {0, 1, 0});

class Places {
public:
    glm::vec3 next() { return {share() * 6 - 3, share() * 2.5 + 0.2, share() * 3 - 2}; }

private:
    float share() { return static_cast<float>(random_() % 10'000) / 10'000; }

    std::mt19937 random_{7};  // NOLINT(bugprone-random-generator-seed): a test must repeat
};

Scene stage() {
    Scene scene{.animations = {{}}, .sky = UniformSky{glm::vec3(0.1F)}};
    addObject(scene, shapes::quad({0, 0, 0}, {6, 0, 0}, {0, 0, -6}), {});
    addLight(scene, {.intensity = 60.0F}, {.transform = {{2, 5, 4}}});
    return scene;
}

/// From one value to another in the first second.
void animate(Scene& scene, uint32_t node, AnimatedProperty property, std::vector<float> values) {
    scene.animations[0].channels.push_back(
        {.node = node, .property = property, .times = {0, 1}, .values = std::move(values)});
}

/// Each flies from one random place to another, so that neighbours do not stay neighbours.
void addBodies(Scene& scene, int count) {
    Places places;
    const uint32_t mesh = add(scene.meshes, {.primitives = {shapes::box(glm::vec3(-0.05F), glm::vec3(0.05F))}});
    for (int i = 0; i < count; ++i) {
        const glm::vec3 from = places.next();
        const glm::vec3 to = places.next();
        animate(scene, add(scene.nodes, {.mesh = mesh}), AnimatedProperty::Translation,
                {from.x, from.y, from.z, to.x, to.y, to.z});
    }
}

/// One mesh, whose cards do the same by a morph target.
void addConfetti(Scene& scene, int count) {
    Places places;
    Primitive cards;
    MorphTarget flight;
    for (int i = 0; i < count; ++i) {
        const glm::vec3 from = places.next();
        shapes::append(cards, shapes::quad(from, {0.04, 0, 0}, {0, 0.04, 0}));
        flight.positions.resize(cards.positions.size(), places.next() - from);
    }
    cards.targets = {flight};
    animate(scene, addObject(scene, cards, {.baseColor = {1, 0.2, 0.2, 1}}), AnimatedProperty::Weights, {0, 1});
}

/// Two figures of one mesh with a normal map, which swell by a morph target and bend by a skin. One ends up mirrored.
/// Their lowest vertices have no weights, and the others have theirs in two sets.
void addFigures(Scene& scene) {
    Primitive body = shapes::transformed(shapes::sphere(0.5F, 12), glm::scale(glm::mat4(1.0F), {1, 2, 1}));
    body.influences.resize(2);
    body.targets.resize(2);
    for (size_t i = 0; i < body.positions.size(); ++i) {
        const float up = 0.5F + 0.5F * body.positions[i].y;
        const float scale = up < 0.1F ? 0.0F : 2.0F;
        body.influences[0].push_back({{0, 0, 0, 0}, {scale * (1 - up), 0, 0, 0}});
        body.influences[1].push_back({{0, 0, 1, 0}, {0, 0, scale * up, 0}});
        body.targets[1].positions.push_back(0.3F * up * body.normals[i]);
        body.targets[1].normals.emplace_back(0.4F * up, 0.0F, 0.0F);
        body.tangents.emplace_back(glm::normalize(glm::cross({0.1F, 1.0F, 0.0F}, body.normals[i])), 1.0F);
    }
    Image8 slanted(1, 1);
    slanted.pixels = {{180, 180, 230, 255}};
    body.material = add(scene.materials, {.normalTexture = Texture{.image = add(scene.images, slanted)}});
    const uint32_t mesh = add(scene.meshes, {.primitives = {body}});

    for (const float side : {-1.0F, 1.0F}) {
        const uint32_t hip = add(scene.nodes, {.transform = {{1.5 * side, 1.1, 1.5}}});
        const uint32_t chest = add(scene.nodes, {.parent = hip});
        const uint32_t skin = add(scene.skins, {{hip, chest}, {glm::mat4(1.0F), glm::mat4(1.0F)}});
        animate(scene, hip, AnimatedProperty::Scale, {1, 1, 1, side, 1, 0.7F});
        animate(scene, chest, AnimatedProperty::Rotation, {0, 0, 0, 1, 0, 0, 0.6F, 0.8F});
        animate(scene, add(scene.nodes, {.mesh = mesh, .skin = skin}), AnimatedProperty::Weights, {0, 0, 0, 1});
    }
}

/// With nothing left that moves or deforms. Every drawn node has a mesh of its own.
Scene frozenAt(const Scene& scene, double seconds) {
    const Pose pose(scene, seconds);
    Scene frozen = scene;
    frozen.animations = {};
    frozen.skins = {};
    frozen.meshes = {};
    for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
        Node& node = frozen.nodes[index];
        node = {.matrix = worldFromMesh(pose, index), .mesh = node.mesh, .light = node.light};
        if (!node.mesh) continue;
        Mesh mesh = scene.meshes[*node.mesh];
        for (Primitive& primitive : mesh.primitives) {
            const DeformedVertices vertices = deform(pose, index, primitive);
            primitive.positions = vertices.positions;
            primitive.normals = vertices.normals;
            primitive.tangents = vertices.tangents;
            primitive.influences = {};
            primitive.targets = {};
        }
        node.mesh = add(frozen.meshes, mesh);
    }
    return frozen;
}

/// Plays up to the end of the first second, where it stays, all but unmoving, for long enough to rebuild a tree.
Image playToTheEnd(Rig& rig) {
    for (const double seconds : {0.3, 0.6, 0.997, 0.998, 0.999, 1.0}) {
        rig.pose.setTime(seconds);
        rig.drawFrame(frontView);
    }
    return rig.renderer->image();
}

using MovingScene = SpelledTest;

TEST_P(MovingScene, ThePictureIsThatOfTheSamePoseAsAStillScene) {
    Scene scene = stage();
    addBodies(scene, 300);
    addConfetti(scene, 200);
    addFigures(scene);
    const uint32_t ball = add(scene.meshes, {.primitives = {shapes::sphere(0.3F, 130)}});  // too large to be merged
    for (const double x : {-2.5, -0.8, 0.8, 2.5}) add(scene.nodes, {.transform = {{x, 0.3, 2.5}}, .mesh = ball});

    Rig rig = rigFor(scene);
    const Image start = rig.render(frontView);
    const Image still = rigFor(frozenAt(scene, 1.0)).render(frontView);
    EXPECT_GT(pixelsThatDiffer(start, still, 0.02F), 500);
    EXPECT_LE(pixelsThatDiffer(playToTheEnd(rig), still, 0.02F), 3);  // rounding may move an edge across a sample
}

FOR_SPELLINGS(MovingScene, "full-compute", "full-query", "cubemap-opengl");

class TreeQuality : public testing::Test {
protected:
    static Rig counting(Scene scene) {
        Settings settings = testSettings;
        settings.debugView = DebugView::BvhSteps;
        return {byRaysAlone, PreparedScene(std::move(scene)), settings};
    }

    static float stepsIn(const Image& image) {
        float steps = 0;
        for (const glm::vec4& pixel : image.pixels) steps += pixel.r;
        return steps;
    }

    /// The steps at the end of the animation, over those at its start.
    static float decayOf(Rig& rig) {
        const float start = stepsIn(rig.render(frontView));
        return stepsIn(playToTheEnd(rig)) / start;
    }
};

TEST_F(TreeQuality, BodiesThatHaveChangedPlacesAreAsQuickToFind) {
    Scene scene = stage();
    addBodies(scene, 1500);
    Rig rig = counting(scene);
    EXPECT_NEAR(decayOf(rig), 1.0, 0.1);
}

TEST_F(TreeQuality, AMeshThatScramblesItselfGetsANewTree) {
    Scene scene = stage();
    addConfetti(scene, 1500);
    Rig rig = counting(scene);
    EXPECT_LT(decayOf(rig), 1.3);

    Rig onlyRefitted = counting(scene);
    const float start = stepsIn(onlyRefitted.render(frontView));
    onlyRefitted.pose.setTime(1.0);
    EXPECT_GT(stepsIn(onlyRefitted.render(frontView)), 5 * start);
}

TEST(RestMesh, ItsBoundsHoldEveryVertexAndLittleMore) {
    Scene scene = stage();
    addConfetti(scene, 50);
    addFigures(scene);
    scene.meshes.back().primitives[0].influences[0][60].weights = {-0.1F, 0, 0, 0};  // glTF forbids it, but it loads
    for (const double seconds : {0.0, 0.4, 1.0}) {
        const Pose pose(scene, seconds);
        for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
            if (!pose.deforms(node)) continue;
            Box exact;
            const Primitive& primitive = scene.meshes.at(scene.nodes[node].mesh.value_or(0)).primitives[0];
            for (const glm::vec3& position : deform(pose, node, primitive).positions) exact.grow(position);
            std::vector<glm::vec4> rows;
            const Box bounds = RestMesh(pose, node, rows).boundsIn(shapeOf(pose, node));
            Box both = bounds;
            both.grow(exact);
            EXPECT_EQ(both, bounds) << "node " << node << " at " << seconds;
            EXPECT_LT(bounds.diagonal(), 2.2F * exact.diagonal()) << "node " << node << " at " << seconds;
        }
    }
}

}  // namespace
}  // namespace raygauge::test
