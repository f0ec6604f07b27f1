// What surfaces and mirrors return of the lights, the sky and each other.
#include <cmath>
#include <numbers>

#include "scene/assemble.hpp"
#include "scene/cube_faces.hpp"
#include "scene/shapes.hpp"
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/matchers.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

using std::numbers::pi;
using Reflection = TechniqueTest;

/// Appendix B of the glTF specification, times the cosine.
glm::dvec3 gltfReflectance(const glm::dvec3& base, double metallic, double roughness, const glm::dvec3& normal,
                           const glm::dvec3& toViewer, const glm::dvec3& toLight) {
    const glm::dvec3 halfway = glm::normalize(toViewer + toLight);
    const double nl = glm::dot(normal, toLight);
    const double nv = glm::dot(normal, toViewer);
    const double a2 = std::pow(roughness, 4);
    const double distribution = a2 / (pi * std::pow(std::pow(glm::dot(normal, halfway), 2) * (a2 - 1) + 1, 2));
    const double visibility = 0.5 / (nl * std::sqrt(a2 + (1 - a2) * nv * nv) + nv * std::sqrt(a2 + (1 - a2) * nl * nl));
    const glm::dvec3 specular(distribution * visibility);
    const double grazing = std::pow(1 - glm::dot(toViewer, halfway), 5);
    const glm::dvec3 dielectric = glm::mix(base / pi, specular, 0.04 + 0.96 * grazing);
    return nl * glm::mix(dielectric, specular * glm::mix(base, glm::dvec3(1.0), grazing), metallic);
}

TEST_P(Reflection, ATexturedSurfaceFollowsTheGltfBrdf) {
    Scene scene{.sky = UniformSky{}};
    const auto flat = [&](glm::u8vec4 texel) { return Texture{.image = add(scene.images, Image8(1, 1, texel))}; };
    addObject(scene, shapes::quad({0, 0, 0}, {20, 0, 0}, {0, 0, -20}),
              {.metallic = 1.0F,
               .emission = glm::vec3(0.1F),
               .baseColorTexture = flat({255, 188, 137, 255}),
               .metallicRoughnessTexture = flat({0, 102, 51, 255}),
               .normalTexture = flat({153, 102, 255, 255}),
               .emissionTexture = flat({0, 188, 0, 255})});
    constexpr glm::dvec3 lamp{0.5, 3, -1};
    addLight(scene, {.intensity = 20.0F}, {.transform = {lamp}});

    constexpr glm::dvec3 decodedBase{1.0, 0.50289, 0.25016};
    const glm::dvec3 normal = glm::normalize(glm::dvec3(0.2, 1, 0.2));  // the map's green points up the picture: -Z
    const auto radiance = [&](const Ray& ray) {
        const glm::dvec3 toLamp = lamp - ray.atHeight(0);
        return glm::dvec3(0, 0.1 * decodedBase.g, 0) +
               20 / glm::dot(toLamp, toLamp) *
                   gltfReflectance(decodedBase, 0.2, 0.4, normal, -ray.direction, glm::normalize(toLamp));
    };
    const View view = lookAt({0, 4, 3}, {0, 0, 0}, {.projection = Perspective{0.7F}});
    EXPECT_TRUE(shows(rigFor(scene).render(view), view, radiance, {.relative = 0.01}));
}

PanoramaSky panoramaOf(const PanelWorld& world) {
    Image radiance(256, 128);
    for (uint32_t y = 0; y < radiance.height; ++y) {
        for (uint32_t x = 0; x < radiance.width; ++x) {
            const glm::dvec2 angle = (glm::dvec2(x, y) + 0.5) * (pi / radiance.height) - glm::dvec2(pi, pi / 2);
            const glm::dvec3 direction{std::cos(angle.y) * std::sin(angle.x), -std::sin(angle.y),
                                       -std::cos(angle.y) * std::cos(angle.x)};
            radiance.at(x, y) = {world.skyTowards(direction), 1.0};
        }
    }
    return {radiance};
}

TEST_P(Reflection, TheSkyIsTheRightWayRoundBehindMirroredAndAsALight) {
    PanelWorld world = mirroredFloor();
    world.sky = {1, 1, 1};
    world.skySlope = 0.8;
    world.panels.push_back({.centre = {-2, 1.5, -2}, .right = {1, 0, -0.7}, .up = {0, 1, 0}, .doubleSided = true});
    Scene scene = world.scene();
    const CubeSky cube = paintCube(
        32, [&](uint32_t face, glm::vec2 uv) { return glm::vec3(world.skyTowards(cubeDirection(face, uv))); });
    const View view = lookAt({0.7, 2.3, 5.9}, {0.0, 1.8, -3.0}, {.projection = Perspective{1.3F}});
    for (const Sky& sky : {Sky(cube), Sky(panoramaOf(world))}) {
        scene.sky = sky;
        Tolerance tolerance = toleranceOf(GetParam());
        tolerance.absolute = 0.015;
        EXPECT_TRUE(shows(rigFor(scene).render(view), view, world, tolerance)) << "kind " << sky.index();
    }
}

TEST_P(Reflection, AFineTextureBlursToItsMeanInAMirrorToo) {
    PanelWorld world = mirroredFloor();
    world.sky = {1, 1, 1};
    Scene scene = world.scene();
    Image8 checks(2, 2, glm::u8vec4(255));
    checks.at(0, 0) = checks.at(1, 1) = {0, 0, 0, 255};
    scene.materials[0].baseColorTexture = {.image = add(scene.images, checks), .transform = glm::mat3x2(1000.0F)};
    world.panels[0].albedo /= 2;
    Tolerance tolerance = toleranceOf(GetParam());
    tolerance.relative = 0.01;  // mip levels have eight bits
    EXPECT_TRUE(shows(rigFor(scene).render(mirroredFloorView()), mirroredFloorView(), world, tolerance));
}

TEST_P(Reflection, AfterTheLastBounceARayReturnsTheSky) {
    if (GetParam().method == Method::CubeMap) GTEST_SKIP() << "traces no rays";
    // Between two grey mirrors, each surface on the way halves the sky.
    Scene scene{.sky = UniformSky{glm::vec3(1.0F)}};
    const Material greyMirror{.baseColor = {0.5F, 0.5F, 0.5F, 1.0F}, .metallic = 1.0F, .roughness = 0.15F};
    addObject(scene, shapes::quad({0, 0, 0}, {5, 0, 0}, {0, 0, -5}), greyMirror);
    addObject(scene, shapes::quad({0, 2, 0}, {5, 0, 0}, {0, 0, 5}), greyMirror);
    for (const uint32_t bounces : {0U, 4U}) {
        Rig rig = rigFor(scene, {.width = 5, .height = 3, .bounces = bounces, .mirrorRoughness = 0.2F});
        const RayCounts rays = rig.drawFrame(planView({0.3, 1, 0}, 0.5F), {.countRays = true}).rays;
        EXPECT_EQ(rays.primary, GetParam().method == Method::Full ? 15 : 0);
        EXPECT_EQ(rays.secondary, 15 * bounces);
        EXPECT_TRUE(near(centrePixel(rig.renderer->image()), glm::dvec3(std::pow(0.5, bounces + 1)), 0.002));
    }
}

FOR_ALL_TECHNIQUES(Reflection);

}  // namespace
}  // namespace raygauge::test
