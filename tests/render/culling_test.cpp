// Culling drops much and changes nothing. Levels of detail drop more, and change little.
#include <random>

#include "render/culling/cluster_culler.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "tests/support/picture_difference.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

const Material matte{.specular = 0.0F};

Node movableAt(const glm::dvec3& place, uint32_t mesh, const glm::dvec3& scale = glm::dvec3(1.0)) {
    return {.transform = {.translation = place, .scale = scale}, .mesh = mesh, .movable = true};
}

/// Crates of all sizes, some mirrored, around a wall and a mirror ball. Two carpets lie in the floor's own plane.
/// The wall is the last node.
Scene yard() {
    Scene scene{.sky = UniformSky{glm::vec3(0.1F)}};
    addObject(scene, shapes::quad({0, 0, 0}, {40, 0, 0}, {0, 0, -40}), matte);
    addObject(scene, shapes::quad({0, 0.01, 3}, {1, 0, 0}, {0, 0, -1}), {.baseColor = {1, 0, 0, 1}});
    addObject(scene, shapes::quad({0, 0.01, 3}, {1, 0, 0}, {0, 0, -1}), {.baseColor = {0, 0, 1, 1}});
    addObject(scene, shapes::sphere(0.6F, 48), {.metallic = 1, .roughness = 0}, {.transform = {{2, 0.6, 2}}});
    addLight(scene, {.intensity = 40.0F, .range = 9.0F}, {.transform = {{-2, 3, 3}}});
    addLight(scene, {.type = LightType::Directional}, {.transform = aimed({1, 2, 1}, {0, 0, 0})});

    std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): a test must repeat
    const auto share = [&] { return static_cast<double>(random() % 1000) / 1000; };
    const uint32_t crate = add(scene.meshes, {.primitives = {shapes::box({-0.5, 0, -0.5}, {0.5, 1, 0.5})}});
    for (int index = 0; index < 400; ++index) {
        const double size = 0.01 + std::pow(share(), 3);
        add(scene.nodes, movableAt({30 * share() - 15, 2 * share(), 30 * share() - 25}, crate,
                                   {index % 7 == 0 ? -size : size, size, size}));
    }
    addObject(scene, shapes::box({-3, 0, -0.1}, {3, 3, 0.1}), matte, {.movable = true});
    return scene;
}

using Culled = SpelledTest;

TEST_P(Culled, EveryFrameIsThatOfCullingOnTheCpu) {
    const PreparedScene scene(yard());
    Settings settings = candidate.applyTo(testSettings);
    settings.probeSize = 32;
    settings.shadowMemoryMiB = 2;
    Rig onGpu(candidate.preset, scene, settings);
    settings.culling = Culling::Cpu;
    Rig onCpu(candidate.preset, scene, settings);

    const auto wall = static_cast<uint32_t>(scene.scene().nodes.size() - 1);
    for (int frame = 0; frame < 5; ++frame) {
        const View view = lookAt({frame < 3 ? 0 : 4, 1.5, 6}, {0, 1, 0});
        for (Rig* rig : {&onGpu, &onCpu}) {
            // It jumps aside, so that what it hid must show at once, and turns into its mirror image.
            rig->pose.place(wall, {.translation = {frame < 2 ? 0 : -5, 0, 0}, .scale = {frame < 4 ? 1 : -1, 1, 1}});
            rig->drawFrame(view);
        }
        EXPECT_EQ(pixelsThatDiffer(onGpu.renderer->image(), onCpu.renderer->image(), 1e-5F), 0) << "frame " << frame;
    }
}

FOR_SPELLINGS(Culled, "shadowmap-compute+reflections=sky+culling=occlusion", "cubemap-vulkan+culling=gpu",
              "shadowmap-compute+reflections=sky+stage=fragment+culling=occlusion+lod-error=1");

/// The clusters of the yard that are left in a view, by the culler alone.
class Survivors : public testing::Test {
protected:
    uint32_t countIn(const View& view, glm::uvec2 size, std::optional<float> wallDepth = {}) {
        const Settings settings{.width = size.x, .height = size.y, .culling = Culling::Gpu};
        const Recipe recipe = makeRecipe(device_.adapter(), {}, Backend::Compute, settings);
        const SceneState state(scene_.packed(), settings);
        gpu::SharedResources shared;
        gpu::Commands commands{gpu::Allocator(device_)};
        commands.begin();
        GpuScene onGpu(commands, shared, state, recipe);
        ClusterCuller culler({device_, recipe, state, onGpu}, {commands, shared});
        culler.addBatch();
        forEachVisible(state, Frustum::everything(),
                       [&](const Chunk& chunk, Range instances) { culler.add({chunk.triangles, instances}); });

        culler.setCamera(commands, RasterView::ofCamera(frameData(state, settings, view, 0, {})));
        const float depth = view.camera.nearPlane / wallDepth.value_or(1.0F);
        const gpu::Buffer pyramid = commands.createBuffer("pyramid", std::vector(size_t{4} * size.x * size.y, depth));
        if (wallDepth) culler.cull(commands, {ClusterCuller::Phase::Late, pyramid.addressWords()});
        culler.cull(commands, {wallDepth ? ClusterCuller::Phase::Early : ClusterCuller::Phase::Only});

        const gpu::Buffer count(commands.allocator(), "count", sizeof(uint32_t), {}, gpu::Residence::Readback);
        commands.barrier(gpu::Use::Storage, gpu::Use::TransferRead);
        commands->copyBuffer(culler.drawCounts().handle(), count.handle(), vk::BufferCopy{.size = sizeof(uint32_t)});
        commands.barrier(gpu::Use::TransferWrite, gpu::Use::HostRead);
        commands.submit();
        commands.wait();
        return *reinterpret_cast<const uint32_t*>(count.mapped().data());
    }

private:
    DeviceOptions options_ = testDeviceOptions();
    gpu::Device device_{gpu::findAdapters(options_).at(sharedDevice().info().index)};
    PreparedScene scene_{yard()};
};

TEST_F(Survivors, AreThoseInSightLargeEnoughAndNotHidden) {
    const View overAll = lookAt({0, 10, 40}, {0, 0, -10});
    const uint32_t all = countIn(overAll, {4096, 4096});
    EXPECT_GT(all, 400U);
    EXPECT_LT(countIn(overAll, {64, 64}), all / 2);
    EXPECT_EQ(countIn(lookAt({0, 10, 40}, {0, 30, 80}), {64, 64}), 0U);

    // The crates lie from 35 to 65 m away.
    const uint32_t inSight = countIn(overAll, {512, 512});
    EXPECT_EQ(countIn(overAll, {512, 512}, 100.0F), inSight);
    EXPECT_NEAR(countIn(overAll, {512, 512}, 50.0F), 0.5 * inSight, 0.1 * inSight);
    EXPECT_EQ(countIn(overAll, {512, 512}, 20.0F), 1U);  // the floor
}

Scene ballScene() {
    Scene scene{.sky = UniformSky{}};
    addObject(scene, shapes::sphere(1.0F, 96), matte);
    addLight(scene, {.type = LightType::Directional}, {.transform = aimed({0, 0, 1}, {0, 0, 0})});
    return scene;
}

TEST(LevelsOfDetail, ABallLosesTrianglesWithDistanceAndStaysWithinTheError) {
    const PreparedScene scene(ballScene());
    const Settings settings{.width = 500, .height = 500, .lodError = 1.0F};
    const SceneState state(scene.packed(), settings);
    uint64_t nearer = state.geometry().indices.size() / 3 + 1;
    for (const double distance : {1.1, 8.0, 50.0}) {
        const shader::Frame frame = frameData(state, settings, lookAt({0, 0, distance}, {0, 0, 0}), 0, {});
        DrawList list;
        list.collect(state, {frame.clipFromWorld, Frustum::everything(), frame.size, settings.lodError});
        EXPECT_LT(list.triangleCount(), distance < 2 ? nearer : nearer / 2);
        nearer = list.triangleCount();

        float deepest = 0.0F;
        for (const Draw& draw : list.batches().front().draws) {
            for (size_t triangle = draw.triangles.first; triangle < draw.triangles.end(); ++triangle) {
                glm::vec3 middle(0.0F);
                for (const uint32_t vertex : state.indices().subspan(3 * triangle, 3))
                    middle += state.geometry().vertices.positions[vertex].position / 3.0F;
                deepest = std::max(deepest, 1.0F - glm::length(middle));
            }
        }
        const float ofFullMesh = 0.001F;
        EXPECT_LT(deepest, ofFullMesh + 2 * distance * glm::length(frame.right)) << distance;  // quadrics give a mean
    }
}

TEST(LevelsOfDetail, ACoarseSurfaceIsNotShadowedByTheMeshThatRaysMeet) {
    Settings settings = testSettings;
    const View view = lookAt({0, 0, 3}, {0, 0, 0});
    const PreparedScene scene(ballScene());
    const Image exact = Rig(byRaysAlone, scene, settings).render(view);
    settings.lodError = 1.0F;
    const Image coarse = Rig({Method::Hybrid, Backend::Compute}, scene, settings).render(view);
    EXPECT_GT(pixelsThatDiffer(coarse, exact, 0.002F), 50);
    for (uint32_t index = 0; index < 24 * 24; ++index) {
        const uint32_t x = 20 + index % 24;
        const uint32_t y = 12 + index / 24;
        ASSERT_NEAR(coarse.at(x, y).g, exact.at(x, y).g, 0.15 * exact.at(x, y).g) << x << ", " << y;
    }
}

}  // namespace
}  // namespace raygauge::test
