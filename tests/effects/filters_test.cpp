// What fills in, filters and scales up must keep apart what does not belong together.
#include <numbers>
#include <set>

#include "pack/blue_noise.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "shaders/layout.h"
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/picture_difference.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

const Material matte{.specular = 0.0F};

Rig rigOf(std::string_view spelling, Scene scene) {
    const Candidate candidate = parseCandidate(spelling);
    return {candidate.preset, PreparedScene(std::move(scene)), candidate.applyTo(testSettings)};
}

// From above, a pixel is a metre wide, and column 32 starts at x = 0.
const View fromAbove = planView({0, 20, 0}, 24.0F);

TEST(RayRate, NothingLeaksAcrossAnEdgeOrVanishesFromAThinPole) {
    // All the floor is in shadow. The poles, a pixel wide, and a block stand above what casts it.
    PanelWorld world{.panels = {{.right = {40, 0, 0}, .up = {0, 0, -40}},
                                {.centre = {0, 1, 0}, .right = {40, 0, 0}, .up = {0, 0, 40}}},
                     .lamps = {{{.type = LightType::Directional}, {0, 1, 0}}},
                     .sky = glm::dvec3(0.01)};
    for (const double x : {-20.5, -9.5})
        world.panels.push_back({.centre = {x, 9, 0}, .right = {0.5, 0, 0}, .up = {0, 0, -9}});
    world.panels.push_back({.centre = {12.5, 9, 0.5}, .right = {7.5, 0, 0}, .up = {0, 0, -7.5}});
    const uint64_t everyPixel = testSettings.width * testSettings.height;
    for (const auto& [rate, share] : {std::pair{"half", 0.5}, {"quarter", 0.25}}) {
        const Rig rig = rigOf(std::string("full-compute+ray-rate=") + rate, world.scene());
        EXPECT_TRUE(shows(rig.render(fromAbove), fromAbove, world, {.relative = 0.005})) << rate;
        EXPECT_NEAR(rig.drawFrame(fromAbove, {.countRays = true}).rays.shadow, share * everyPixel, 0.02 * everyPixel)
            << rate;
    }
}

TEST(RayRate, WhatNoLightReachesCastsNoShadowOnItsNeighbours) {
    Scene scene{.sky = UniformSky{glm::vec3(0.0F)}};
    const auto addStripe = [&](float left, float right, const glm::vec4& color) {
        addObject(scene, shapes::quad({(left + right) / 2, 0, 0}, {(right - left) / 2, 0, 0}, {0, 0, -40}),
                  {.baseColor = color, .specular = 0.0F});
    };
    addStripe(-40, -9, {0, 0, 0, 1});
    addStripe(-9, 10, {1, 1, 1, 1});
    addStripe(10, 40, {1, 0, 0, 1});
    addLight(scene, {.type = LightType::Directional, .intensity = std::numbers::pi_v<float>},
             {.transform = aimed({0, 1, 0}, {0, 0, 0})});
    const Image expected = rigOf("full-compute", scene).render(fromAbove);
    for (const std::string options : {"ray-rate=quarter", "ray-rate=half+shadow-samples=1+denoise=temporal"})
        EXPECT_EQ(pixelsThatDiffer(rigOf("full-compute+" + options, scene).render(fromAbove), expected, 0.01F), 0)
            << options;
}

TEST(Denoiser, AContactShadowStaysSharpWhileAFarOneIsSmoothed) {
    Scene scene{.sky = UniformSky{glm::vec3(0.0F)}, .softness = {.sunAngle = 30.0F}};
    addObject(scene, shapes::quad({0, 0, 0}, {40, 0, 0}, {0, 0, -40}), matte);
    // They face down, so the camera sees through them.
    addObject(scene, shapes::quad({-60, 0.3, 0}, {40, 0, 0}, {0, 0, 80}), matte);
    addObject(scene, shapes::quad({52, 40, 0}, {40, 0, 0}, {0, 0, 80}), matte);
    addLight(scene, {.type = LightType::Directional, .intensity = std::numbers::pi_v<float>},
             {.transform = aimed({0, 1, 0}, {0, 0, 0})});
    const Image image = rigOf("full-compute+shadow-samples=1+denoise=spatial", scene).render(fromAbove);
    for (uint32_t y = 8; y < 40; ++y) {
        EXPECT_LT(image.at(11, y).g, 0.03);
        EXPECT_GT(image.at(12, y).g, 0.97);
        EXPECT_NEAR(image.at(43, y).g + image.at(44, y).g, 1.0, 0.15);  // either side of the far edge
    }
}

/// A card that carries the roof which shades it, so that its shadow is the same in every frame. It slides by its node
/// or by a morph target.
TEST(Denoiser, HistoryFollowsABodyAndASkin) {
    const auto sceneOf = [](AnimatedProperty property) {
        Scene scene{.sky = UniformSky{glm::vec3(0.0F)}, .softness = {.sunAngle = 20.0F}};
        Primitive card = shapes::quad({0, 0, 0}, {12, 0, 0}, {0, 0, -30});
        for (const float x : {-8.0F, 0.0F, 8.0F}) shapes::append(card, shapes::quad({x, 12, 0}, {2, 0, 0}, {0, 0, 60}));
        const bool morphs = property == AnimatedProperty::Weights;
        if (morphs) card.targets = {{.positions = std::vector(card.positions.size(), glm::vec3(30, 0, 0))}};
        const uint32_t node = addObject(scene, card, matte, {.transform = {{-15, 0, 0}}});
        scene.animations = {
            {"slide",
             {{.node = node,
               .property = property,
               .times = {0, 30},
               .values = morphs ? std::vector<float>{0, 1} : std::vector<float>{-15, 0, 0, 15, 0, 0}}}}};
        addLight(scene, {.type = LightType::Directional, .intensity = std::numbers::pi_v<float>},
                 {.transform = aimed({0, 1, 0}, {0, 0, 0})});
        return scene;
    };
    Rig exact = rigOf("full-compute+shadow-samples=64", sceneOf(AnimatedProperty::Translation));
    exact.pose.setTime(30);
    const Image expected = exact.render(fromAbove);
    for (const AnimatedProperty property : {AnimatedProperty::Translation, AnimatedProperty::Weights}) {
        Rig rig = rigOf("full-compute+shadow-samples=1+denoise=temporal", sceneOf(property));
        for (int second = 0; second <= 30; ++second) {
            rig.pose.setTime(second);
            rig.drawFrame(fromAbove);
        }
        EXPECT_LT(pixelsThatDiffer(rig.renderer->image(), expected, 0.15F), 20);
    }
}

TEST(ShadowFilter, HardGivesLightOrShadowAndNothingBetween) {
    Scene scene{.sky = UniformSky{glm::vec3(0.0F)}};
    addObject(scene, shapes::quad({0, 0, 0}, {400, 0, 0}, {0, 0, -400}), matte);
    addObject(scene, shapes::quad({0, 5, 0}, {9, 0, 5}, {-5, 0, 9}), matte);
    addLight(scene, {.type = LightType::Directional, .intensity = std::numbers::pi_v<float>},
             {.transform = aimed({0, 1, 0}, {0, 0, 0})});
    const auto greysBy = [&](const std::string& filter) {
        const Image image = rigOf("cubemap-vulkan+shadow-memory=1+shadow-filter=" + filter, scene).render(fromAbove);
        EXPECT_EQ(image.at(32, 24).g, 0.0F);
        return std::ranges::count_if(image.pixels,
                                     [](const glm::vec4& pixel) { return pixel.g > 0.01F && pixel.g < 0.99F; });
    };
    EXPECT_EQ(greysBy("hard"), 0);
    EXPECT_GT(greysBy("pcf"), 20);
}

TEST(RenderScale, KeepsThePicturesSizeAndPlaceAndDoesNotRing) {
    const PanelWorld world = cutOutOverFloor();
    for (const float scale : {0.5F, 0.7F}) {
        Settings settings{.width = 101, .height = 75, .samples = 2, .renderScale = scale};
        const Rig rig(byRaysAlone, PreparedScene(world.scene()), settings);
        const Image image = rig.render(mirroredFloorView());
        ASSERT_EQ(glm::uvec2(image.width, image.height), glm::uvec2(101, 75));
        EXPECT_TRUE(
            shows(image, mirroredFloorView(), world, {.relative = 0.03, .pixels = 1.5 / scale, .wrongShare = 0.002}));
        const FrameResult frame = rig.drawFrame(mirroredFloorView(), {.countRays = true});
        EXPECT_EQ(frame.rays.primary, 2 * (scale == 0.5F ? 52 * 38 : 72 * 53));
        EXPECT_EQ(frame.passes.back().name, "upscale");
    }
}

TEST(BlueNoise, HasEveryValueOnceAndLittleAtLowFrequencies) {
    constexpr uint32_t side = shader::blueNoiseSide;
    for (const uint32_t shift : {0U, 16U}) {
        const auto at = [&](uint32_t x, uint32_t y) {
            return (blueNoise().at(y % side * side + x % side) >> shift & 0xFFFF) / 65536.0;
        };
        std::set<double> values;
        double variance = 0.0;  // of the means of 4x4 blocks
        for (uint32_t texel = 0; texel < side * side; ++texel) {
            values.insert(at(texel % side, texel / side));
            double mean = 0.0;
            for (uint32_t i = 0; i < 16; ++i) mean += at(texel % side + i % 4, texel / side + i / 4) / 16;
            variance += (mean - 0.5) * (mean - 0.5) / (side * side);
        }
        EXPECT_EQ(values.size(), side * side);
        const double ofWhiteNoise = 1.0 / 12 / 16;
        EXPECT_LT(variance, ofWhiteNoise / 4);
    }
}

}  // namespace
}  // namespace raygauge::test
