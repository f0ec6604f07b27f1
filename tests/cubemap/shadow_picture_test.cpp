#include "tests/cubemap/room.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

const Material matte{.specular = 0.0F};

int differingPixels(const Image& a, const Image& b) {
    int count = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) count += glm::distance(a.pixels[i], b.pixels[i]) <= 0.02F ? 0 : 1;
    return count;
}

glm::vec4 middleOf(const Image& image) {
    return image.at(image.width / 2, image.height / 2);
}

Scene floorOf(float halfWidth) {
    Scene scene{.sky = UniformSky{glm::vec3(0.0F)}};
    addObject(scene, shapes::quad({0, 0, 0}, {halfWidth, 0, 0}, {0, 0, -halfWidth}), matte);
    return scene;
}

using ShadowMaps = SpelledTest;

TEST_P(ShadowMaps, EveryFrameEqualsTheSamePoseAsAStillScene) {
    Scene scene = floorOf(6);
    addObject(scene, shapes::box({-1.5, 0, -0.3}, {-1, 2, 0.3}), matte);
    addObject(scene, shapes::sphere(0.6F, 16), silver, {.transform = {{1.5, 0.6, -2}}});
    const uint32_t crate = addCrate(scene, {0, 1, 0}, 0.3F, matte);
    const uint32_t lamp =
        addLight(scene, {.intensity = 15.0F, .range = 8.0F}, {.transform = {{0, 3, 1}}, .movable = true});
    addLight(scene, {.type = LightType::Directional}, {.transform = aimed({1, 2, 1}, {0, 0, 0})});
    Rig rig = rigFor(scene);

    Image before;
    for (int frame = 0; frame < 6; ++frame) {
        const View view = lookAt({0, 3, frame < 3 ? 5 : 9}, {0, 0, 0});
        scene.nodes[crate].transform.translation.x = 0.3 * frame;
        if (frame == 4) scene.nodes[lamp].transform.translation.x = -0.5;
        Scene still = scene;
        for (const uint32_t node : {crate, lamp}) {
            rig.pose.place(node, scene.nodes[node].transform);
            still.nodes[node].movable = false;
        }
        rig.drawFrame(view);
        const Image image = rig.renderer->image();
        if (frame == 2 || frame == 5) {
            EXPECT_LE(differingPixels(image, rigFor(still).render(view)), 1) << frame;
            EXPECT_GT(differingPixels(image, before), 5) << frame;
        }
        before = image;
    }
}

TEST_P(ShadowMaps, AMirrorShowsAShadowThatLiesBehindTheCamera) {
    Scene scene = floorOf(10);
    addObject(scene, shapes::quad({0, 2, -1}, {2, 0, 0}, {0, 2, 0}), silver);
    addObject(scene, shapes::box({-1, 2.5, 5}, {1, 2.6, 7}), matte);
    const uint32_t lamp =
        addLight(scene, {.intensity = 100.0F, .range = 5.0F}, {.transform = {{0, 4, 6}}, .movable = true});
    Rig rig = rigFor(scene);
    const View view = lookAt({0, 16.0 / 7, 0}, {0, 2, -1});  // its mirror image looks at (0, 0, 6)
    EXPECT_LT(middleOf(rig.render(view)).r, 1e-3F);
    rig.pose.place(lamp, {{0, 2, 6}});
    EXPECT_GT(middleOf(rig.render(view)).r, 1.0F);
}

TEST_P(ShadowMaps, ACubeOnTenKilometresOfGroundHasItsShadow) {
    Scene scene = floorOf(5000);
    addObject(scene, shapes::box({-0.5, 0, -0.5}, {0.5, 1, 0.5}), matte);
    addLight(scene, {.type = LightType::Directional, .intensity = std::numbers::pi_v<float>},
             {.transform = aimed({-1, 1, 0}, {0, 0, 0})});
    const Rig rig = rigFor(scene);
    EXPECT_EQ(middleOf(rig.render(lookAt({1.5, 2.5, 4}, {1, 0, 0}))).r, 0.0F);
    EXPECT_NEAR(middleOf(rig.render(lookAt({1.5, 2.5, 4}, {1.7, 0, 0}))).r, std::sqrt(0.5), 1e-3);
}

FOR_SPELLINGS(ShadowMaps, "shadowmap-compute", "cubemap-vulkan", "cubemap-opengl");

}  // namespace
}  // namespace raygauge::test
