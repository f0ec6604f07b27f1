// Habits of animators, painters and exporters that must not spoil the picture, and options at their extremes.
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "raygauge/edit.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/techniques/card_row.hpp"

namespace raygauge::test {
namespace {

using Authoring = CardRow;

constexpr glm::vec3 grey(0.8F);
const Material matte{.baseColor = {grey, 1.0F}, .specular = 0.0F};

/// A sun along -Z under which a matte card that faces it shows its own colour.
Scene sunlit() {
    Scene scene{.sky = UniformSky{}};
    addLight(scene, {.type = LightType::Directional, .intensity = std::numbers::pi_v<float>});
    return scene;
}

/// Adds a one-sided card that follows only the second joint of its skin. Returns that joint.
uint32_t addSkinnedCard(Scene& scene, const Node& first, const Node& second) {
    Primitive shape = card();
    shape.influences = {std::vector<JointWeights>(4, {{1, 0, 0, 0}, {1, 0, 0, 0}})};
    const Skin skin{{add(scene.nodes, first), add(scene.nodes, second)}, {glm::mat4(1.0F), glm::mat4(1.0F)}};
    addObject(scene, shape, matte, {.skin = add(scene.skins, skin)});
    return skin.joints[1];
}

TEST_P(Authoring, AJointThatMovesNothingHidesNothing) {
    const std::vector<Transform> idleJoints{{.scale = {0, 0, 0}},
                                            {.scale = {1, 0, 1}},
                                            {.scale = glm::dvec3(1e-20)},
                                            {.scale = {-1, 1, 1}},
                                            {.translation = {0, -1e8, 0}}};
    const auto cards = static_cast<uint32_t>(idleJoints.size());
    Scene scene = sunlit();
    for (uint32_t index = 0; index < cards; ++index) {
        addSkinnedCard(scene, {.transform = idleJoints[index]}, cardNode(index));
    }
    const Image image = drawCards(scene, cards);
    for (uint32_t index = 0; index < cards; ++index) EXPECT_TRUE(cardIs(image, index, grey));
}

TEST_P(Authoring, ACardFlattenedAlongItsNormalLooksTheSameAndOneScaledToZeroIsGone) {
    const glm::dquat tilt = glm::angleAxis(0.7, glm::normalize(glm::dvec3(1, 2, 3)));
    Scene scene = sunlit();
    // The card is stored tilted and its node tilts it back, so that no single axis of the matrix is zero.
    for (const uint32_t index : {0, 1}) {
        const uint32_t flat = add(scene.nodes, {.transform = {.translation = {index, 0, 0}, .scale = {1, 1, 0}}});
        addObject(scene, shapes::transformed(card(), glm::mat4_cast(tilt)), matte,
                  {.parent = flat, .transform = {.rotation = glm::inverse(tilt)}, .movable = index == 1});
    }
    const uint32_t joint =
        addSkinnedCard(scene, {}, {.transform = {{2, 0, 0}, {1, 0, 0, 0}, {0, 0, 0}}, .movable = true});

    const PreparedScene prepared(scene);
    const std::unique_ptr<Renderer> renderer = rendererForCards(prepared, 3);
    Pose pose(prepared.scene());
    const Image image = renderer->render(pose, viewOfCards(3));
    EXPECT_TRUE(cardIs(image, 0, grey));
    EXPECT_TRUE(cardIs(image, 1, grey));
    EXPECT_TRUE(cardIs(image, 2, {0, 0, 0}));
    pose.place(joint, {.translation = {2, 0, 0}, .scale = {1, 1, 0}});
    EXPECT_TRUE(cardIs(renderer->render(pose, viewOfCards(3)), 2, grey));
}

/// Columns of `seen` and of `unseen`, `width` texels each.
Image8 stripes(uint32_t side, uint32_t width, glm::u8vec4 seen, glm::u8vec4 unseen) {
    Image8 image(side, side);
    for (size_t texel = 0; texel < image.pixels.size(); ++texel) {
        image.pixels[texel] = texel % side / width % 2 == 0 ? seen : unseen;
    }
    return image;
}

TEST_P(Authoring, ColoursThatAreNeverSeenDoNotBleed) {
    constexpr glm::u8vec4 white(255);
    constexpr glm::u8vec4 clearBlack(0);
    Scene scene{.sky = UniformSky{}};
    const Texture fine{.image = add(scene.images, stripes(256, 3, white, clearBlack))};
    const Texture coarse{.image = add(scene.images, stripes(4, 1, white, clearBlack))};
    const Texture faint{.image = add(scene.images, stripes(256, 3, white, {0, 0, 0, 100}))};
    const Texture glow{.image = add(scene.images, stripes(512, 6, white, {0, 0, 0, 255}))};
    const auto unlit = [](AlphaMode mode, const Texture& texture) {
        return Material{.alphaMode = mode, .unlit = true, .baseColorTexture = texture};
    };
    Material glowing = unlit(AlphaMode::Mask, fine);
    glowing.unlit = false;
    glowing.emission = glm::vec3(1.0F);
    glowing.emissionTexture = glow;
    const std::vector<Material> whiteOnWhite{unlit(AlphaMode::Mask, fine),   unlit(AlphaMode::Blend, fine),
                                             unlit(AlphaMode::Mask, coarse), unlit(AlphaMode::Blend, coarse),
                                             unlit(AlphaMode::Mask, faint),  glowing};
    const auto opaque = static_cast<uint32_t>(whiteOnWhite.size());
    for (uint32_t index = 0; index < opaque; ++index) addObject(scene, card(), whiteOnWhite[index], cardNode(index));
    Texture distant = fine;
    distant.transform = glm::mat3x2(16.0F);
    addObject(scene, card(), unlit(AlphaMode::Opaque, distant), cardNode(opaque));
    addObject(scene, shapes::quad({0, 0, -1}, {20, 0, 0}, {0, 2, 0}), {.unlit = true});
    addLight(scene, {.intensity = 0.0F});

    const Image image = drawCards(scene, opaque + 1);
    for (uint32_t index = 0; index < opaque; ++index) EXPECT_TRUE(cardIs(image, index, {1, 1, 1}));
    EXPECT_TRUE(cardIs(image, opaque, glm::vec3(0.5F), 0.04F)) << "an opaque material shows every texel";
}

TEST_P(Authoring, AnObjFaceGivenForEachSideShowsEachItsOwnColour) {
    const ScratchFolder folder;
    folder.write("a.mtl", "newmtl front\nKd 0 1 0\nKs 0 0 0\nnewmtl back\nKd 1 0 0\nKs 0 0 0\n");
    folder.write("a.obj",
                 "v -.5 -.5 0\nv .5 -.5 0\nv .5 .5 0\nv -.5 .5 0\nusemtl front\nf 1 2 3 4\nusemtl back\nf 4 3 2 1\n");
    Scene scene = loadScene(folder / "a.obj");
    scene.sky = UniformSky{{1, 1, 1}};
    const PreparedScene prepared(scene);
    const std::unique_ptr<Renderer> renderer = rendererForCards(prepared, 1);
    const auto seenFrom = [&](double z) {
        return renderer->render(Pose(prepared.scene()), lookAt({0, 0, z}, {0, 0, 0}, viewOfCards(1).camera));
    };
    EXPECT_TRUE(cardIs(seenFrom(4), 0, {0, 1, 0}));
    EXPECT_TRUE(cardIs(seenFrom(-4), 0, {1, 0, 0}));
}

testing::AssertionResult isFinite(const Image& image) {
    const auto finite = [](const glm::vec4& pixel) { return std::isfinite(pixel.r + pixel.g + pixel.b); };
    return std::ranges::all_of(image.pixels, finite) ? testing::AssertionSuccess() : testing::AssertionFailure();
}

TEST_P(Authoring, NoExtremeOfRangeFalloffOrFieldOfViewGivesNan) {
    constexpr float tiny = std::numeric_limits<float>::denorm_min();
    Scene scene;
    addObject(scene, shapes::quad({0, 0, 0}, {2, 0, 0}, {0, 2, 0}), matte);
    addLight(scene, {}, {.transform = {{0, 0, 1}}});
    addLight(scene, {.type = LightType::Spot}, {.transform = {{0.1, 0, 1}}});
    limitLightRange(scene, 1e-30F);
    const PreparedScene prepared(scene);
    const std::unique_ptr<Renderer> renderer = rendererForCards(prepared, 1);
    Pose pose(prepared.scene());
    const Image skyAlone = renderer->render(pose, viewOfCards(1));
    EXPECT_TRUE(cardIs(skyAlone, 0, grey * std::get<UniformSky>(prepared.scene().sky).radiance, 1e-5F));
    EXPECT_GT(skyAlone.at(8, 8).g, 1e-4F);

    constexpr auto plateau = FalloffCurve::Plateau;
    const std::vector<Falloff> falloffs{{},
                                        {plateau, tiny, tiny, tiny},
                                        {FalloffCurve::PlateauSmooth, std::nextafter(1.0F, 0.0F), tiny, tiny},
                                        {plateau, tiny, 1.0F, tiny, true},
                                        {plateau, 0.5F, 1.0F, 1e15F, true}};
    for (const float range : {tiny, 1e-30F, 1e-15F, 1.1F, 1e15F}) {
        for (uint32_t index = 0; index < scene.lights.size(); ++index) {
            pose.setLight(index, {.type = scene.lights[index].type, .intensity = 1e15F, .range = range});
        }
        for (size_t index = 0; index < falloffs.size(); ++index) {
            pose.setFalloff(falloffs[index]);
            EXPECT_TRUE(isFinite(renderer->render(pose, viewOfCards(1)))) << "range " << range << ", falloff " << index;
        }
    }
    for (const float degrees : {0.01F, 179.0F}) {
        const View view = lookAt({0, 0, 4}, {0, 0, 0}, {.projection = Perspective{glm::radians(degrees)}});
        EXPECT_TRUE(isFinite(renderer->render(pose, view))) << degrees << " degrees";
    }
}

FOR_ALL_TECHNIQUES(Authoring);

TEST(PreparedScene, LivesAsLongAsAPoseOfIt) {
    Scene scene = sunlit();
    addObject(scene, card(), matte);
    std::optional<PreparedScene> prepared(scene);
    const std::weak_ptr packed = prepared->packed();
    std::optional<Pose> pose(prepared->scene());
    EXPECT_EQ(&pose->scene(), &prepared->scene());
    prepared.reset();
    ASSERT_FALSE(packed.expired());

    const Scene copy = pose->scene();
    const Pose ofCopy(copy);
    EXPECT_EQ(&ofCopy.scene(), &copy);
    pose.reset();
    EXPECT_TRUE(packed.expired());
}

}  // namespace
}  // namespace raygauge::test
