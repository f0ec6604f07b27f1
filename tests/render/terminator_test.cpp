// Coarse meshes with smooth normals are lit as the normals say, and no light gets where it should not.
#include <numbers>

#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "tests/panel_world/picture_check.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

const Material lambert{.specular = 0.0F};

/// A white surface that faces the sun returns 1.
Scene sunlit(const glm::dvec3& toSun) {
    Scene scene{.sky = UniformSky{}};
    addLight(scene, {.type = LightType::Directional, .intensity = std::numbers::pi_v<float>},
             {.transform = aimed(toSun, {0, 0, 0})});
    return scene;
}

float brightest(const Image& image) {
    return std::ranges::max(image.pixels, {}, &glm::vec4::g).g;
}

using Terminator = SpelledTest;

TEST_P(Terminator, ACoarseBallIsLitByItsNormals) {
    const glm::dvec3 toSun = glm::normalize(glm::dvec3(0.9, 0.35, 0.25));
    Scene scene = sunlit(toSun);
    addObject(scene, shapes::sphere(1.0F, 12), lambert);
    const View view = lookAt({0, 0, 4}, {0, 0, 0}, {.projection = Orthographic{0.8F}});
    const Image image = rigFor(scene).render(view);
    Settings showNormals = testSettings;
    showNormals.debugView = DebugView::Normals;
    const Image normals = Rig(byRaysAlone, PreparedScene(scene), showNormals).render(view);

    int nearTerminator = 0;
    for (size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
        const glm::dvec3 normal = 2.0 * glm::sqrt(glm::dvec3(normals.pixels[pixel])) - 1.0;
        const double cosine = glm::dot(normal, toSun);
        if (normal.z < 0.5 || cosine < 0.03) continue;  // the outline may differ by a pixel
        nearTerminator += cosine < 0.3 ? 1 : 0;
        ASSERT_NEAR(image.pixels[pixel].g, cosine, 0.01) << "pixel " << pixel;
    }
    EXPECT_GT(nearTerminator, 150);
}

TEST_P(Terminator, NoLightBendsRoundAWallWhoseNormalsWereAveraged) {
    Scene scene = sunlit({1, 0.1, -0.1});
    Primitive wall = shapes::box({-2, -2, -0.05}, {2, 2, 0.05});
    for (size_t i = 0; i < wall.normals.size(); ++i) wall.normals[i] = glm::normalize(glm::sign(wall.positions[i]));
    addObject(scene, wall, lambert);
    EXPECT_EQ(brightest(rigFor(scene).render(lookAt({0.5, 0, 4}, {0.5, 0, 0}, {.projection = Orthographic{1.0F}}))), 0);
}

TEST_P(Terminator, WhatStandsOnOrCoversTheBulgeStillShadowsIt) {
    if (choices().shadows != Shadows::Rays) GTEST_SKIP() << "a shadow map's texels are larger than these details";
    // A ridge along Z. The slope towards +X falls by 15 degrees, and the sun is 8 degrees up, behind it.
    const auto at = [](double degrees) {
        return glm::dvec3(std::sin(glm::radians(degrees)), std::cos(glm::radians(degrees)), 0);
    };
    const glm::dvec3 toSun = at(-82);
    const glm::dvec3 downhill = at(105);
    Scene scene = sunlit(toSun);
    Primitive slope = shapes::quad(0.5 * downhill, 0.5 * downhill, {0, 0, -3});
    for (size_t i = 0; i < slope.normals.size(); ++i) slope.normals[i] = at(slope.positions[i].x > 0.5F ? 30 : 0);
    addObject(scene, slope, lambert);
    // The bulge is 46 mm high there. A fin of 3 mm stands on it at z = 1, and a sheet lies 10 mm over it at z = -1.
    const glm::dvec3 spot = 0.1 * downhill;
    addObject(scene, shapes::quad(0.095 * downhill + glm::dvec3(0, 0, 1), {0, 0, 0.3}, {0, 0.003, 0}), lambert);
    addObject(scene, shapes::quad(spot + 0.01 * at(15) + glm::dvec3(0, 0, -1), -2.0 * downhill, {0, 0, -0.3}), lambert);

    const Rig rig = rigFor(scene, {.width = 1, .height = 1});
    const auto lightAt = [&](double z) { return brightest(rig.render(planView(spot + glm::dvec3(0, 1, z), 0.001F))); };
    EXPECT_NEAR(lightAt(0), glm::dot(glm::normalize(glm::mix(at(0), at(30), 0.1)), toSun), 0.003);
    EXPECT_EQ(lightAt(1), 0);
    EXPECT_EQ(lightAt(-1), 0);
}

FOR_SPELLINGS(Terminator, "full-compute", "full-pipeline", "hybrid-query+gbuffer=packed",
              "hybrid-compute+first-hit=forward", "full-query+precision=half", "shadowmap-compute", "cubemap-opengl");

}  // namespace
}  // namespace raygauge::test
