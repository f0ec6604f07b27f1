// What a ray finds beyond a surface that it goes through.
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "tests/panel_world/picture_check.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

using Layers = SpelledTest;

TEST_P(Layers, ADecalHalfAMillimetreFromItsWallHidesNothingAKilometreOut) {
    struct Placement {
        glm::dvec3 right;
        bool instanced;
    };
    for (const auto& [right, instanced] : {Placement{{1, 0, 0}, false}, {{1, 0, 0}, true}, {{0.96, 0, 0.28}, false}}) {
        const glm::dvec3 centre(1000, 0, 0);
        const glm::dvec3 normal = glm::cross(right, {0, 1, 0});
        Scene scene{.sky = UniformSky{}};
        const auto addCard = [&](const glm::dvec3& place, const Material& material) {
            addObject(scene, shapes::quad({0, 0, 0}, right, {0, 1, 0}), material,
                      {.transform = {place}, .movable = instanced});
        };
        addCard(-centre, {});  // keeps the scene's centre at the origin
        addCard(centre, {.baseColor = {0, 1, 0, 1}, .unlit = true});
        addCard(centre + 0.0005 * normal, {.baseColor = {1, 0, 0, 0.5}, .alphaMode = AlphaMode::Blend, .unlit = true});
        const View view = lookAt(centre + 2.0 * normal, centre, {.projection = Perspective{0.4F}});
        EXPECT_TRUE(shows(rigFor(scene).render(view), view, [](const Ray&) { return glm::dvec3(0.5, 0.5, 0); }, {}))
            << right.z << (instanced ? ", instanced" : "");
    }
}

TEST_P(Layers, ABoundaryReflectsAndBendsByTheMediaOnBothItsSides) {
    const auto clear = [](float ior) {
        return Material{.roughness = 0.0F, .ior = ior, .transmission = 1.0F, .volume = true};
    };
    const auto passes = [](double a, double b) { return 1 - std::pow((a - b) / (a + b), 2); };
    // The floor's red tells where along Z a ray lands.
    Scene scene{.sky = UniformSky{}};
    Primitive floor = shapes::quad({0, 0, 0}, {20, 0, 0}, {0, 0, -10});
    for (const glm::vec3& corner : floor.positions) floor.colors.emplace_back(0.5F + corner.z / 20, 1.0F, 0.0F, 1.0F);
    addObject(scene, floor, {.unlit = true});
    const auto addSlab = [&](float x, float halfWidth, float bottom, float top, float ior) {
        addObject(scene, shapes::box({x - halfWidth, bottom, -halfWidth - 3}, {x + halfWidth, top, halfWidth + 3}),
                  clear(ior));
    };
    addSlab(0, 19, 1, 6, 1.5F);
    addSlab(-6, 1, 3, 4, 1.5F);    // more of the same glass
    addSlab(0, 2, 2, 5, 1.33F);    // water,
    addSlab(0, 1, 3, 4, 1.0F);     // with a bubble in it
    addSlab(6, 1, 0.5F, 2, 2.4F);  // a gem that sticks out below

    const Rig rig = rigFor(scene, {.width = 1, .height = 1, .bounces = 8});
    const auto seenAt = [&](double x) { return centrePixel(rig.render(planView({x, 8, 0.3}, 0.1F))).g; };
    EXPECT_NEAR(seenAt(-6), std::pow(passes(1, 1.5), 2), 0.001);
    EXPECT_NEAR(seenAt(0), std::pow(passes(1, 1.5) * passes(1.5, 1.33) * passes(1.33, 1), 2), 0.001);
    EXPECT_NEAR(seenAt(6), passes(1, 1.5) * passes(1.5, 2.4) * passes(2.4, 1), 0.001);

    // Through 2 m of glass, 2 of water and 4 of air, where n sin(angle) stays the same.
    constexpr double sine = 0.3;
    const auto drift = [&](double ior) { return std::tan(std::asin(sine / ior)); };
    const glm::dvec3 seen =
        centrePixel(rig.render(lookAt({0, 8, -1}, {0, 7, -1 + drift(1)}, {.projection = Orthographic{0.1F}})));
    EXPECT_NEAR(20 * (seen.r / seen.g - 0.5), -1 + 2 * drift(1.5) + 2 * drift(1.33) + 4 * drift(1), 0.005);
}

FOR_SPELLINGS(Layers, "full-compute", "full-pipeline", "hybrid-query");

}  // namespace
}  // namespace raygauge::test
