#include <cmath>

#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/matchers.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

using Materials = TechniqueTest;

Material solidGlass() {
    return {.roughness = 0.0F, .ior = 1.5F, .transmission = 1.0F, .volume = true};
}

TEST_P(Materials, WhiteThingsVanishInAWhiteFurnace) {
    const std::vector<Material> materials{
        {.specular = 0.0F},
        {.roughness = 1.0F},
        {.roughness = 0.3F},
        {.roughness = 0.0F},
        {.metallic = 1.0F, .roughness = 1.0F},
        {.metallic = 1.0F, .roughness = 0.4F},
        {.metallic = 1.0F, .roughness = 0.0F},
        {.metallic = 0.5F, .roughness = 0.6F},
        solidGlass(),
        {.roughness = 0.0F, .transmission = 1.0F},
        {.baseColor = {1.0F, 1.0F, 1.0F, 0.4F}, .alphaMode = AlphaMode::Blend},
    };
    constexpr glm::dvec3 furnace{2.0, 1.0, 0.5};
    Scene scene{.sky = UniformSky{furnace}};
    for (size_t index = 0; index < materials.size(); ++index) {
        const size_t row = index / 4;
        addObject(scene, shapes::sphere(0.45F, 24), materials[index], {.transform = {glm::dvec3(index % 4, 0, row)}});
    }
    const View view = planView({1.5, 3, 1}, 1.5F);
    const Image image = rigFor(scene).render(view);
    EXPECT_TRUE(shows(image, view, [&](const Ray&) { return furnace; }, {.relative = 0.01}));

    // A picture of nothing would pass as well. Alpha tells that the mirror ball is there and the rough one is no
    // mirror.
    EXPECT_EQ(image.at(40, 24).a, 1.0F);
    EXPECT_EQ(image.at(24, 24).a, 0.0F);
}

TEST_P(Materials, GlassBendsRaysBySnellsLawUnlessItIsThin) {
    constexpr double thickness = 2.0;
    constexpr float rulerLength = 20.0F;
    // The floor is a ruler: red over green tells where along X a ray lands, however much of the ray the glass takes.
    Scene scene{.sky = UniformSky{}};
    Primitive ruler = shapes::quad({rulerLength / 2, 0, 0}, {rulerLength / 2, 0, 0}, {0, 0, -20});
    for (const glm::vec3& corner : ruler.positions) ruler.colors.emplace_back(corner.x / rulerLength, 1.0F, 0.0F, 1.0F);
    addObject(scene, ruler, {.unlit = true});
    addObject(scene, shapes::box({0, 1, 1}, {rulerLength, 1 + thickness, 19}), solidGlass());
    addObject(scene, shapes::quad({rulerLength / 2, 2, -10}, {rulerLength / 2, 0, 0}, {0, 0, -9}),
              {.roughness = 0.0F, .transmission = 1.0F});
    const Rig rig = rigFor(scene);

    const auto check = [&](const View& view, double ior, double transmitted) {
        Image image = rig.render(view);
        EXPECT_NEAR(centrePixel(image).g, transmitted, 0.005);
        for (glm::vec4& pixel : image.pixels) pixel = glm::vec4(pixel.r / pixel.g * rulerLength);
        const auto landing = [&](const Ray& ray) {
            const glm::dvec3 inside = ray.direction / ior;  // n sin(angle) is conserved
            const double descent = std::sqrt(1 - inside.x * inside.x - inside.z * inside.z);
            const double x = ray.atHeight(thickness).x + thickness * inside.x / descent;
            return glm::dvec3(std::min(x, 2 * rulerLength - x));  // the slab's end reflects totally
        };
        return shows(image, view, landing, {.relative = 0.003});
    };
    // Each surface reflects 4% head on, and barely more at these angles.
    const Camera wide{.projection = Perspective{0.9F}};
    EXPECT_TRUE(check(lookAt({3, 6, 10}, {7, 0, 10}, wide), 1.5, 0.92)) << "solid";
    EXPECT_TRUE(check(lookAt({3, 6, -10}, {7, 0, -10}, wide), 1.0, 0.96)) << "thin";
    if (GetParam().method == Method::CubeMap) return;  // it knows nothing of a solid's other faces
    EXPECT_TRUE(check(lookAt({16.5, 6, 10}, {19.5, 3, 10}, {.projection = Orthographic{0.25F}}), 1.5, 0.92)) << "end";
}

TEST_P(Materials, ARayIsStillInOneVolumeWhenItLeavesAnother) {
    if (GetParam().method == Method::CubeMap) GTEST_SKIP() << "traces no rays";
    const auto absorbing = [](glm::vec3 absorption) {
        return Material{.roughness = 0.0F,
                        .ior = 1.0F,
                        .transmission = 1.0F,
                        .volume = true,
                        .attenuationColor = glm::exp(-absorption),
                        .attenuationDistance = 1.0F};
    };
    Scene scene{.sky = UniformSky{}};
    addObject(scene, shapes::quad({0, 0, 0}, {9, 0, 0}, {0, 0, -9}), {.unlit = true});
    addObject(scene, shapes::box({-4, 1, -2}, {4, 5, 2}), absorbing({0.2F, 0.0F, 0.0F}));
    addObject(scene, shapes::box({-3, 2, -1}, {-1, 3, 1}), absorbing({0.0F, 0.4F, 0.0F}));
    addObject(scene, shapes::box({1, 0.5F, -1}, {3, 2, 1}), absorbing({0.0F, 0.4F, 0.0F}));
    const Rig rig = rigFor(scene);
    const auto seenAt = [&](double x) { return centrePixel(rig.render(planView({x, 7, 0.3}, 0.5F))); };
    EXPECT_TRUE(near(seenAt(-2), glm::exp(-glm::dvec3(0.2 * 3, 0.4 * 1, 0)), 0.005)) << "nested";
    EXPECT_TRUE(near(seenAt(2), glm::exp(-glm::dvec3(0.2 * 3, 0.4 * 1.5, 0)), 0.005)) << "overlapping";
}

TEST_P(Materials, AShadowRayThroughAnEdgeIsDimmedOnce) {
    if (!tracesShadows() || GetParam().backend != Backend::Compute) GTEST_SKIP() << "this is of our own BVH";
    const PanelWorld world{
        .panels = {{.right = {8, 0, 0}, .up = {0, 0, -8}, .albedo = {1, 1, 1}}},
        .lamps = {{{.type = LightType::Directional, .intensity = std::numbers::pi_v<float>}, {0, 1, 0}}}};
    Scene scene = world.scene();
    addObject(scene, shapes::quad({0, 2, 0}, {2, 0, 0}, {0, 0, -2}),
              {.baseColor = {1.0F, 1.0F, 1.0F, 0.5F}, .alphaMode = AlphaMode::Blend});
    const View view = planView({0, 1, 0}, 0.75F);  // pixel centres lie exactly under the diagonal
    EXPECT_TRUE(shows(rigFor(scene).render(view), view, [](const Ray&) { return glm::dvec3(0.5); }, {}));
}

TEST_P(Materials, SolidGlassBlocksLightAndThinOrBlendedSurfacesDimIt) {
    const PanelWorld world{
        .panels = {{.right = {8, 0, 0}, .up = {0, 0, -8}, .albedo = {1, 1, 1}}},
        .lamps = {{{.type = LightType::Directional, .intensity = std::numbers::pi_v<float>}, {0, 1, 0}}}};
    const Material veil{.baseColor = {0.0F, 0.0F, 1.0F, 0.25F}, .specular = 0.0F, .alphaMode = AlphaMode::Blend};
    const auto sheet = [](float x, float y) { return shapes::quad({x, y, 0}, {1, 0, 0}, {0, 0, -1}); };
    Scene scene = world.scene();
    addObject(scene, shapes::box({-7, 2, -1}, {-5, 3, 1}), solidGlass());
    addObject(scene, sheet(-3, 2), {.baseColor = {0.5F, 0.5F, 0.5F, 1.0F}, .roughness = 0.0F, .transmission = 1.0F});
    addObject(scene, sheet(3, 2), veil);
    addObject(scene, sheet(6, 2), veil);
    addObject(scene, sheet(6, 3), veil);
    const Rig rig = rigFor(scene);
    const auto seenFrom = [&](double x, double y) { return centrePixel(rig.render(planView({x, y, 0.3}, 0.5F))); };

    EXPECT_TRUE(near(seenFrom(0, 1), glm::dvec3(1.0), 0.005));
    EXPECT_TRUE(near(seenFrom(-6, 1), glm::dvec3(0.0), 0.005));
    EXPECT_TRUE(near(seenFrom(-3, 1), glm::dvec3(0.48), 0.04));
    EXPECT_TRUE(near(seenFrom(3, 1), glm::dvec3(0.75), 0.02));
    // A shadow map holds one layer.
    EXPECT_TRUE(near(seenFrom(6, 1), glm::dvec3(tracesShadows() ? 0.75 * 0.75 : 0.75), 0.02));
    EXPECT_TRUE(near(seenFrom(3, 4), glm::dvec3(0.75 * 0.75) + glm::dvec3(0, 0, 0.25), 0.02)) << "through the veil";
}

TEST_P(Materials, ASeamShowsNothingOfTheAtlasBetweenItsIslands) {
    Scene scene{.images = {Image8(64, 64, {255, 0, 0, 255})}, .sky = UniformSky{}};
    for (uint32_t y = 0; y < 64; ++y) {
        for (uint32_t x = 0; x < 64; ++x) {
            if (x % 32 >= 12 && x % 32 < 20 && y % 32 >= 12 && y % 32 < 20) scene.images[0].at(x, y) = {0, 255, 0, 255};
        }
    }
    // Each tile maps to the middle of a green island, stretched, and its neighbours to other islands.
    for (int tile = 0; tile < 81; ++tile) {
        const glm::ivec2 cell(tile % 9, tile / 9);
        Primitive square = shapes::quad({cell.x, 0, cell.y}, {0.5F, 0, 0}, {0, 0, -0.5F});
        for (glm::vec2& uv : square.uvs[0]) uv = 0.25F + 0.5F * glm::vec2(cell % 2) + glm::vec2(0.04F, 0.01F) * uv;
        addObject(scene, square, {.unlit = true, .baseColorTexture = Texture{}});
    }
    const View view = planView({4.1, 1, 4.1}, 2.9F);
    EXPECT_TRUE(shows(rigFor(scene).render(view), view, [](const Ray&) { return glm::dvec3(0, 1, 0); }, {}));
}

FOR_ALL_TECHNIQUES(Materials);

}  // namespace
}  // namespace raygauge::test
