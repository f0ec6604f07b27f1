// What follows from the images that passes name: usage, traffic and bands.
#include "render/frame_images.hpp"

#include "raygauge/candidate.hpp"
#include "render/bands.hpp"
#include "tests/panel_world/panel_world.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

using enum FrameImage;
using enum ImageAccess;
using Usage = vk::ImageUsageFlagBits;

TEST(FrameImages, OnlyWhatNoLaterPassOrFrameReadsIsTransient) {
    const DeviceOptions options = testDeviceOptions();
    const gpu::Device device(gpu::findAdapters(options).at(sharedDevice().info().index));
    constexpr vk::Format color = vk::Format::eR16G16B16A16Sfloat;
    const FrameImages images(
        gpu::Allocator(device), {8, 8},
        {{Depth, {gpu::depthFormat}}, {Surface, {color}}, {Film, {color}}, {History, {color}}},
        {{{Surface, Draw}, {Depth, Draw}}, {{History, Sample}, {Surface, Sample}, {Film, Store}}, {{History, Draw}}},
        Film);
    EXPECT_TRUE(images[Depth].description().usage == (Usage::eDepthStencilAttachment | Usage::eTransientAttachment));
    EXPECT_TRUE(images[Surface].description().usage == (Usage::eColorAttachment | Usage::eSampled));
    EXPECT_TRUE(images[Film].description().usage == (Usage::eStorage | Usage::eTransferSrc));
    // No pass follows the one that draws it, but the next frame reads it.
    EXPECT_TRUE(images[History].description().usage == (Usage::eColorAttachment | Usage::eSampled));
}

TEST(FrameImages, TrafficIsWhatLeavesAndEntersTheTile) {
    struct Expected {
        const char* spelling;
        uint64_t loaded;  // bytes a pixel
        uint64_t stored;
        uint32_t samples = 1;
    };
    const PreparedScene scene(mirroredFloor().scene());
    const bool beams =
        gpu::findAdapters(testDeviceOptions()).at(sharedDevice().info().index).capabilities.reconvergence;
    const uint64_t hits = beams ? 4 : 0;  // their pass leaves a visibility buffer
    for (const auto& [spelling, loaded, stored, samples] : std::initializer_list<Expected>{
             {"full-compute+stage=compute+film=rgba32f", hits, hits + 16},
             {"hybrid-compute+stage=compute+film=rgba32f", 4, 4 + 16},
             {"hybrid-compute+stage=compute+gbuffer=packed+film=rgba16f", 16, 16 + 8},
             {"hybrid-compute+stage=fragment+gbuffer=packed+film=r11g11b10f", 0, 4},
             {"cubemap-vulkan+reflections=sky+film=rgba16f", 0, 8},
             {"full-compute+stage=compute+film=rgba16f", 2 * (hits + 8 + 16), 2 * (hits + 8 + 16), 2},
         }) {
        const Candidate candidate = parseCandidate(spelling);
        const Rig rig(candidate.preset, scene, candidate.applyTo({.width = 10, .height = 6, .samples = samples}));
        const AttachmentTraffic traffic = rig.drawFrame(mirroredFloorView()).traffic;
        EXPECT_EQ(traffic.loadedBytes, 60 * loaded) << spelling;
        EXPECT_EQ(traffic.storedBytes, 60 * stored) << spelling;
    }
}

TEST(Bands, CoverEveryRowOnceAndFollowTheTime) {
    Bands bands({1920, 1080});
    const auto countAfter = [&](std::optional<double> sampleMs) {
        if (sampleMs) bands.pace(*sampleMs);
        uint32_t nextRow = 0;
        for (const vk::Rect2D& band : bands.areas()) {
            EXPECT_EQ(band.offset.y, nextRow);
            EXPECT_EQ(band.extent.width, 1920);
            nextRow += band.extent.height;
        }
        EXPECT_EQ(nextRow, 1080);
        return bands.areas().size();
    };
    EXPECT_EQ(countAfter({}), 7);
    EXPECT_EQ(countAfter(16.0), 1);
    EXPECT_EQ(countAfter(250.0), 3);
    EXPECT_EQ(countAfter(1e9), 34);
}

TEST(Bands, LeaveNoSeamInAnyStage) {
    const PanelWorld world{.panels = {{.right = {90, 0, 0}, .up = {0, 0, -5}}}, .lamps = {bulb()}};
    const PreparedScene scene(world.scene());
    const View view = planView({0, 3, 0}, 1.0F);
    constexpr Settings banded{.width = 4096, .height = 65};
    ASSERT_EQ(Bands({banded.width, banded.height}).areas().size(), 2);
    for (const char* spelling : {"full-pipeline", "full-compute+stage=compute", "full-compute+stage=fragment",
                                 "hybrid-compute+stage=fragment", "hybrid-compute+first-hit=forward"}) {
        const Candidate candidate = parseCandidate(spelling);
        if (sharedDevice().whyUnsupported(candidate.preset)) continue;
        const Image image = Rig(candidate.preset, scene, candidate.applyTo(banded)).render(view);
        for (uint32_t y = 0; y < image.height; ++y) {
            const double expected = world(rayThrough(view, image, {2048.5, y + 0.5})).r;
            ASSERT_NEAR(image.at(2048, y).r, expected, 0.003 * expected) << spelling << ", row " << y;
        }
    }
}

}  // namespace
}  // namespace raygauge::test
