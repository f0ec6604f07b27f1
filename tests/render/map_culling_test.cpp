// Depth pyramids drop what is hidden from shadow maps and cube maps, and change no texel of them.
#include "render/culling/tile_pyramids.hpp"
#include "render/frame_plan.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "tests/support/picture_difference.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

const Material chalk{.specular = 0.0F};
const Material chrome{.metallic = 1.0F, .roughness = 0.0F};
constexpr uint32_t lamp = 0;  // the node, in every scene here

Scene lampAt(const glm::dvec3& place) {
    Scene scene{.sky = UniformSky{glm::vec3(0.1F)}};
    addLight(scene, {.intensity = 60.0F, .range = 20.0F}, {.transform = {place}, .movable = true});
    return scene;
}

/// A ball that a morph target alone carries along `way`, in the first second.
void addMorphingBall(Scene& scene, const glm::dvec3& place, const glm::vec3& way) {
    Primitive ball = shapes::sphere(0.5F, 48);
    ball.targets = {{.positions = std::vector(ball.positions.size(), way)}};
    const uint32_t node = addObject(scene, std::move(ball), chalk, {.transform = {place}, .weights = {0.0F}});
    scene.animations.resize(1);
    scene.animations[0].channels.push_back({node, AnimatedProperty::Weights, Interpolation::Linear, {0, 1}, {0, 1}});
}

/// A lamp and a mirror ball on one side of a fence, whose gaps widen from none at its left end. On the other side are
/// still, moving and half-transparent pebbles, and a wall for their shadows.
Scene fencedPebbles() {
    Scene scene = lampAt({0, 1.5, 3});
    addLight(scene, {.type = LightType::Directional}, {.transform = aimed({1, 1, 4}, {0, 0, 0})});
    addObject(scene, shapes::quad({0, 0, 0}, {8, 0, 0}, {0, 0, -8}), chalk);
    addObject(scene, shapes::quad({0, 2, -3}, {8, 0, 0}, {0, 2, 0}), chalk);
    addObject(scene, shapes::sphere(0.7F, 24), chrome, {.transform = {{1, 2.5, 1.5}}});
    for (int picket = 0; picket < 8; ++picket) {
        const auto left = static_cast<float>(picket - 4);
        const float gap = 0.04F * static_cast<float>(std::max(picket - 2, 0));
        addObject(scene, shapes::box({left, 0, -0.05}, {left + 1 - gap, 2.5, 0.05}), chalk);
    }
    const Material veil{.baseColor = {1, 0, 0, 0.5}, .alphaMode = AlphaMode::Blend};
    for (int pebble = 0; pebble < 150; ++pebble) {
        const glm::dvec3 place(0.06 * pebble - 4.5, 0.2 + 0.37 * (pebble % 7), -0.5 - 0.3 * (pebble % 4));
        addObject(scene, shapes::sphere(0.1F, 6), pebble % 5 == 0 ? veil : chalk,
                  {.transform = {place}, .movable = pebble % 3 == 0});
    }
    addMorphingBall(scene, {-3, 1, -1}, {4, 2, 0});
    return scene;
}

using CulledMaps = SpelledTest;

TEST_P(CulledMaps, EveryFrameIsThatOfCullingOnTheCpu) {
    const PreparedScene scene(fencedPebbles());
    Settings settings = candidate.applyTo({.width = 160, .height = 120, .shadowMemoryMiB = 16});
    Rig onGpu(candidate.preset, scene, settings);
    settings.culling = Culling::Cpu;
    Rig onCpu(candidate.preset, scene, settings);

    // While the lamp rests, the moving casters are drawn over a cache. When it jumps, what was hidden must show at
    // once.
    constexpr std::array lampPlaces{0.0, 0.0, 0.0, 2.5, -3.0};
    const View view = lookAt({4.5, 4, -2.5}, {0, 1, -0.5});
    for (size_t frame = 0; frame < lampPlaces.size(); ++frame) {
        for (Rig* rig : {&onGpu, &onCpu}) {
            rig->pose.setTime(0.25 * static_cast<double>(frame));
            rig->pose.place(lamp, {.translation = {lampPlaces[frame], 1.5, 3}});
            rig->drawFrame(view);
        }
        EXPECT_EQ(pixelsThatDiffer(onGpu.renderer->image(), onCpu.renderer->image()), 0) << "frame " << frame;
    }
}

// A face of 131 texels is too wide for a pyramid to start at its first level, and cannot be halved evenly.
FOR_SPELLINGS(CulledMaps, "shadowmap-compute+reflections=sky+culling=occlusion",
              "cubemap-vulkan+probe-size=131+culling=occlusion");

/// Runs a technique's passes before the first hit, which are those that draw maps.
class MapPasses {
public:
    MapPasses(const gpu::Device& device, const PreparedScene& scene, const Choices& choices, const Settings& settings)
        : recipe_(makeRecipe(device.adapter(), choices, Backend::Compute, settings)),
          state_(scene.packed(), settings),
          commands_(gpu::Allocator(device), 8) {
        commands_.begin();
        scene_.emplace(commands_, shared_, state_, recipe_);
        plan_ = planFrame({device, recipe_, state_, *scene_}, {commands_, shared_});
        commands_.flush();
    }

    /// The triangles that culling leaves them to draw.
    uint32_t triangles(const Pose& pose, const View& view, bool redrawMaps) {
        using gpu::Use;
        state_.update(pose);
        const shader::Frame frame = frameData(state_, recipe_.settings, view, 0, {});
        scene_->update(commands_, state_);
        scene_->setFrame(commands_, frame);
        commands_->fillBuffer(scene_->keptTriangles().handle(), 0, VK_WHOLE_SIZE, 0);
        commands_.barrier(Use::TransferWrite, Use::Anything);
        for (const auto& pass : plan_.scenePasses) pass->record(commands_, {frame, bands_, redrawMaps});

        const gpu::Buffer count(commands_.allocator(), "count", sizeof(uint32_t), {}, gpu::Residence::Readback);
        commands_.barrier(Use::Anything, Use::TransferRead);
        commands_->copyBuffer(scene_->keptTriangles().handle(), count.handle(), vk::BufferCopy{.size = count.size()});
        commands_.barrier(Use::TransferWrite, Use::HostRead);
        commands_.flush();
        return *reinterpret_cast<const uint32_t*>(count.mapped().data());
    }

private:
    Recipe recipe_;
    SceneState state_;
    gpu::SharedResources shared_;
    gpu::Commands commands_;
    std::optional<GpuScene> scene_;
    FramePlan plan_;
    Bands bands_{{1, 1}};
};

/// A lamp and a mirror in a closed cell, and a ball outside.
class HiddenBall : public testing::Test {
protected:
    enum class Kind : uint8_t { Still, Morphing };

    void SetUp() override {
        if (!device_.capabilities().indirectCount || !cullsMapsByDepth(device_, {.culling = Culling::Occlusion}))
            GTEST_SKIP() << "the device draws maps without depth pyramids";
    }

    static Scene cell(Kind kind) {
        Scene scene = lampAt({0, 0.5, 0});
        addObject(scene, shapes::box(glm::vec3(-2.0F), glm::vec3(2.0F)), {.doubleSided = true});
        addObject(scene, shapes::sphere(0.2F, 6), chrome);
        if (kind == Kind::Still) {
            addObject(scene, shapes::sphere(0.5F, 48), chalk, {.transform = {{0, 0, -4}}});
        } else {
            addMorphingBall(scene, {0, 0, -4}, {0, 0, 2.7});  // into the cell
        }
        return scene;
    }

    /// In the last of some frames, which are at these times.
    uint32_t trianglesDrawn(Kind kind, const Choices& choices, Culling culling, std::initializer_list<double> times) {
        const PreparedScene scene(cell(kind));
        MapPasses passes(device_, scene, choices, {.shadowMemoryMiB = 16, .probeSize = 128, .culling = culling});
        uint32_t triangles = 0;
        for (const double time : times) {
            triangles =
                passes.triangles(Pose(scene.scene(), time), lookAt({0, 0, 1.9}, {0, 0, 0}), kind == Kind::Still);
        }
        return triangles;
    }

    static constexpr Choices shadowMaps{FirstHit::Deferred, Shadows::Maps, Reflections::SkyOnly};
    static constexpr Choices cubeMaps{FirstHit::Forward, Shadows::Off, Reflections::Probes};
    const size_t ball = shapes::sphere(0.5F, 48).indices.size() / 3;

private:
    DeviceOptions options_ = testDeviceOptions();
    gpu::Device device_{gpu::findAdapters(options_).at(sharedDevice().info().index)};
};

TEST_F(HiddenBall, IsDroppedFromAShadowMapThatIsDrawnAgain) {
    const uint32_t all = trianglesDrawn(Kind::Still, shadowMaps, Culling::Gpu, {0, 0});
    EXPECT_EQ(trianglesDrawn(Kind::Still, shadowMaps, Culling::Occlusion, {0}), all);
    EXPECT_EQ(trianglesDrawn(Kind::Still, shadowMaps, Culling::Occlusion, {0, 0}), all - ball);
}

TEST_F(HiddenBall, IsNotDrawnOverTheCacheUntilItComesIntoSight) {
    EXPECT_EQ(trianglesDrawn(Kind::Morphing, shadowMaps, Culling::Gpu, {0, 0.1, 0.2}), ball);
    EXPECT_EQ(trianglesDrawn(Kind::Morphing, shadowMaps, Culling::Occlusion, {0, 0.1, 0.2}), 0U);
    EXPECT_GE(trianglesDrawn(Kind::Morphing, shadowMaps, Culling::Occlusion, {0, 0.1, 1}), ball);
}

TEST_F(HiddenBall, IsDroppedFromACubeMap) {
    const uint32_t all = trianglesDrawn(Kind::Still, cubeMaps, Culling::Gpu, {0, 0});
    EXPECT_EQ(trianglesDrawn(Kind::Still, cubeMaps, Culling::Occlusion, {0, 0}), all - ball);
}

}  // namespace
}  // namespace raygauge::test
