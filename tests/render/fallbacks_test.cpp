// Each optional feature's fallback draws the picture that the feature does.
#include <gmock/gmock.h>

#include <set>

#include "gpu/spirv.hpp"
#include "raygauge/builtin.hpp"
#include "render/embedded_shaders.hpp"
#include "render/first_hit/provoking_vertices.hpp"
#include "render/first_hit/screen_parts.hpp"
#include "render/shared_device.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/picture_difference.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

/// A floor, a mirror and a cut-out, with a panel that faces away, and two tinted panes in one draw that overlap.
Scene sceneOfEverySurface() {
    PanelWorld world = cutOutOverFloor();
    world.panels.push_back({.centre = {-1, 1, 1}, .right = {-0.5, 0, 0}, .up = {0, 0.5, 0}, .albedo = {1, 0, 0}});
    world.panels.push_back({.centre = {1, 0.3, 0}, .albedo = {0, 1, 0}, .opacity = 0.5});
    Scene scene = world.scene();
    addObject(scene, shapes::box({-2, 0.1F, -2}, {0, 1.5F, -1}),
              {.baseColor = {0.9F, 0.5F, 0.2F, 1}, .metallic = 0, .transmission = 0.8F, .doubleSided = true});
    return scene;
}

gpu::Adapter adapterWithout(std::vector<DeviceFeature> features) {
    DeviceOptions options = testDeviceOptions();
    options.disabledFeatures = std::move(features);
    return gpu::findAdapters(options).at(sharedDevice().info().index);
}

Image pictureOn(const gpu::Adapter& adapter, std::string_view spelling) {
    const Candidate candidate = parseCandidate(spelling);
    const Settings settings = candidate.applyTo(testSettings);
    const PreparedScene scene(sceneOfEverySurface());
    const Recipe recipe =
        makeRecipe(adapter, choicesOf(candidate.preset, settings), candidate.preset.backend, settings);
    return std::make_shared<SharedDevice>(adapter)
        ->createRenderer(recipe, scene)
        ->render(Pose(scene.scene()), mirroredFloorView());
}

/// A technique, and the features that it would use.
struct Fallback {
    std::string spelling;
    std::vector<DeviceFeature> features;
};

void PrintTo(const Fallback& fallback, std::ostream* stream) {
    *stream << fallback.spelling;
}

using Fallbacks = testing::TestWithParam<Fallback>;

// Always under Vulkan 1.1, where the validation layer refuses whatever is newer.
TEST_P(Fallbacks, DrawTheSamePicture) {
    auto [spelling, features] = GetParam();
    if (const auto reason = sharedDevice().whyUnsupported(parseCandidate(spelling).preset)) GTEST_SKIP() << *reason;
    features.push_back(DeviceFeature::Vulkan12);
    gpu::Adapter lesser = adapterWithout(features);
    ASSERT_EQ(lesser.instance->version(), VK_API_VERSION_1_1);
    if (lesser.capabilities.mostTrianglesInPass) lesser.capabilities.mostTrianglesInPass = 4;
    EXPECT_EQ(pixelsThatDiffer(pictureOn(lesser, spelling), pictureOn(adapterWithout({}), spelling), 2e-3F), 0);
}

std::vector<Fallback> everyFallback() {
    using enum DeviceFeature;
    return {{"cubemap-vulkan+probe-size=32",
             {LayeredDraws, DualSourceBlend, DynamicCullMode, MultiDraw, FloatBlend, LargePasses}},
            {"hybrid-compute+light-budget=1",
             {Subgroups, SpecializedArrays, DynamicCullMode, IndirectCount, LargePasses, MemoryBudget, Timestamps}},
            {"full-compute+light-buffer-memory=0", {Reconvergence}},
            {"hybrid-query+first-hit=forward", {DualSourceBlend, LargePasses}},
            {"shadowmap-pipeline+culling=occlusion", {SpecializedArrays}}};
}

INSTANTIATE_TEST_SUITE_P(, Fallbacks, testing::ValuesIn(everyFallback()),
                         [](const auto& parameter) { return identifier(parameter.param.spelling); });

// In a small picture, the beams through the arena's bodies meet from none of them to more than their lists hold.
TEST(Beams, FindWhatSingleRaysDoAmongManyInstances) {
    const PreparedScene scene(arenaScene());
    const Pose pose(scene.scene(), 0.5);
    const auto picture = [&](const gpu::Adapter& adapter) {
        const Recipe recipe = makeRecipe(adapter, {}, Backend::Compute, {.width = 101, .height = 57});
        return std::make_shared<SharedDevice>(adapter)
            ->createRenderer(recipe, scene)
            ->render(pose, viewFromNode(pose, cameraNodes(scene.scene()).front()));
    };
    EXPECT_EQ(
        pixelsThatDiffer(picture(adapterWithout({})), picture(adapterWithout({DeviceFeature::Reconvergence})), 2e-3F),
        0);
}

TEST(HalfPrecision, IsWithinAThousandthOfFull) {
    const gpu::Adapter adapter = adapterWithout({});
    for (const std::string spelling :
         {"hybrid-compute+stage=fragment", "hybrid-compute+stage=fragment+light-budget=1"}) {
        const Image half = pictureOn(adapter, spelling + "+precision=half");
        const Image full = pictureOn(adapter, spelling);
        EXPECT_GT(pixelsThatDiffer(half, full), 0) << spelling;
        EXPECT_EQ(pixelsThatDiffer(half, full, 1e-3F), 0) << spelling;
    }
}

TEST(Fallback, ExistsForEveryFeature) {
    std::set tested{DeviceFeature::Vulkan12};
    for (const Fallback& fallback : everyFallback()) tested.insert(fallback.features.begin(), fallback.features.end());
    EXPECT_EQ(tested.size(), wordsOf<DeviceFeature>.size());
}

/// Calls `visit` with each SPIR-V instruction's opcode and operands.
void forEachInstruction(std::span<const uint32_t> code,
                        const std::function<void(uint32_t, std::span<const uint32_t>)>& visit) {
    for (size_t word = 5; word < code.size(); word += code[word] >> 16)
        visit(code[word] & 0xFFFF, code.subspan(word + 1, (code[word] >> 16) - 1));
}

TEST(Fallback, LeavesNoArraySizedByASpecializationConstant) {
    const auto specializedArrays = [](std::span<const uint32_t> code) {
        constexpr uint32_t opTypeArray = 28;
        constexpr uint32_t opConstant = 43;
        std::set<uint32_t> plain;
        size_t count = 0;
        forEachInstruction(code, [&](uint32_t opcode, std::span<const uint32_t> operands) {
            if (opcode == opConstant) plain.insert(operands[1]);
            if (opcode == opTypeArray && !plain.contains(operands[2])) ++count;
        });
        return count;
    };
    EXPECT_GT(specializedArrays(embeddedShader("compute-shade-0.frag").code), 0);
    for (const gpu::Shader& shader : embeddedShaders())
        EXPECT_EQ(specializedArrays(gpu::withConstantsFixed(shader.code, {})), 0) << shader.name;
}

TEST(Fallback, HalvesAPassUntilItsTrianglesFit) {
    gpu::Adapter adapter = adapterWithout({});
    adapter.capabilities.mostTrianglesInPass = 64 * 64;
    const gpu::Device device(adapter);
    const auto pixels = [](const vk::Rect2D& area) { return uint64_t{area.extent.width} * area.extent.height; };
    std::vector<vk::Rect2D> parts;
    gpu::runOnce(gpu::Allocator(device), [&](gpu::Commands& commands) {
        drawInParts(commands, {{0, 32}, {150, 64}}, pixels, [&](const vk::Rect2D& part) { parts.push_back(part); });
    });
    EXPECT_THAT(parts, testing::UnorderedElementsAre(vk::Rect2D{{0, 32}, {64, 64}}, vk::Rect2D{{64, 32}, {32, 64}},
                                                     vk::Rect2D{{96, 32}, {54, 64}}));
}

TEST(ScreenPart, SeesOnlyWhatIsInItsPixels) {
    const RasterView whole{.clipFromWorld = glm::mat4(1.0F), .size = {100, 50}};
    const Frustum part = cropped(whole, {{50, 10}, {25, 10}}).frustum;  // x from 0 to 0.5, and y from -0.6 to -0.2
    const auto sees = [&](float x, float y) { return part.touches({{x, y, 0.5F}, {x, y, 0.5F}}); };
    EXPECT_TRUE(sees(0.01F, -0.59F) && sees(0.49F, -0.21F));
    EXPECT_FALSE(sees(-0.01F, -0.4F) || sees(0.51F, -0.4F) || sees(0.2F, -0.61F) || sees(0.2F, -0.19F));
}

TEST(ProvokingVertices, NameTheirTrianglesAndLieCloseTogether) {
    constexpr uint32_t side = 100;
    std::vector<uint32_t> grid;
    for (uint32_t y = 0; y + 1 < side; ++y) {
        for (uint32_t corner = y * side; corner + 1 < (y + 1) * side; ++corner)
            grid.insert(grid.end(), {corner, corner + 1, corner + side, corner + side, corner + 1, corner + side + 1});
    }
    const ProvokingMesh mesh = withProvokingVertices(grid, size_t{side} * side);
    ASSERT_EQ(mesh.indices.size(), grid.size());
    const auto vertexAt = [&](size_t index) { return mesh.vertices.at(mesh.indices[index]); };
    for (size_t first = 0; first < grid.size(); first += 3) {
        ASSERT_EQ(vertexAt(first).y, first / 3);
        std::array corners{vertexAt(first).x, vertexAt(first + 1).x, vertexAt(first + 2).x};
        std::ranges::rotate(corners, std::ranges::find(corners, grid[first]));
        ASSERT_THAT(corners, testing::ElementsAre(grid[first], grid[first + 1], grid[first + 2]));
    }
    EXPECT_LT(mesh.vertices.size(), 1.02 * static_cast<double>(grid.size()) / 3);
}

TEST(VertexAndIndexBuffers, EndInZerosUpToAGroupOfFour) {
    const gpu::Device device(adapterWithout({}));
    const gpu::Allocator allocator(device);
    const auto contents = [&](const std::function<gpu::Buffer(gpu::Commands&)>& create) {
        gpu::Buffer buffer;
        gpu::Buffer copy;
        gpu::runOnce(allocator, [&](gpu::Commands& commands) {
            buffer = create(commands);
            copy = gpu::Buffer(allocator, "copy", buffer.size(), {}, gpu::Residence::Readback);
            commands.barrier(gpu::Use::TransferWrite, gpu::Use::TransferRead);
            commands->copyBuffer(buffer.handle(), copy.handle(), vk::BufferCopy{.size = buffer.size()});
            commands.barrier(gpu::Use::TransferWrite, gpu::Use::HostRead);
        });
        std::vector<uint32_t> words(buffer.size() / sizeof(uint32_t));
        std::ranges::copy(copy.mapped().first(buffer.size()), std::as_writable_bytes(std::span(words)).begin());
        return words;
    };
    const std::vector<uint32_t> five(5, 7);
    const auto padded = testing::ElementsAre(7, 7, 7, 7, 7, 0, 0, 0);
    const auto asIndices = vk::BufferUsageFlagBits::eIndexBuffer;
    EXPECT_THAT(contents([&](auto& commands) { return commands.createVertexBuffer("vertices", five); }), padded);
    EXPECT_THAT(contents([&](auto& commands) { return commands.createBuffer("indices", five, asIndices); }), padded);
    EXPECT_EQ(contents([&](auto& commands) { return commands.createBuffer("other", five); }), five);
}

}  // namespace
}  // namespace raygauge::test
