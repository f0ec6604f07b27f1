#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "raygauge/builtin.hpp"
#include "raygauge/device.hpp"
#include "viewer/camera_controller.hpp"
#include "viewer/refinement.hpp"
#include "viewer/saved_views.hpp"
#include "viewer/session.hpp"

namespace raygauge::viewer {
namespace {

class Touch : public testing::Test {
protected:
    void finger(SDL_EventType type, SDL_FingerID id, float x, float y, bool onWidget = false) {
        const SDL_Event event{.tfinger = {.type = type, .fingerId = id, .x = x, .y = y}};
        controller.handle(event, {.pointer = onWidget}, {100, 100}, viewpoint);
    }

    CameraController controller;
    // A right angle of view, so that the picture is 8 m high at the target.
    Viewpoint viewpoint{lookAt({0, 0, 4}, {0, 0, 0}, {.projection = Perspective{std::numbers::pi_v<float> / 2}}),
                        std::nullopt,
                        {0, 0, 0},
                        10.0};
};

TEST_F(Touch, OneFingerOrbits) {
    finger(SDL_FINGERDOWN, 7, 0.25F, 0.5F);
    finger(SDL_FINGERMOTION, 7, 0.5F, 0.5F);
    EXPECT_LT(glm::distance(viewpoint.eye(), 4.0 * glm::dvec3(-std::sin(0.75), 0, std::cos(0.75))), 1e-6);
    EXPECT_LT(glm::length(viewpoint.target()), 1e-6);
}

TEST_F(Touch, SpreadingTwoFingersTwiceAsWideHalvesTheDistance) {
    finger(SDL_FINGERDOWN, 1, 0.4F, 0.5F);
    finger(SDL_FINGERDOWN, 2, 0.6F, 0.5F);
    finger(SDL_FINGERMOTION, 1, 0.3F, 0.5F);
    finger(SDL_FINGERMOTION, 2, 0.7F, 0.5F);
    EXPECT_NEAR(viewpoint.eye().z, 2.0, 1e-5);
}

TEST_F(Touch, TheTargetStaysUnderTwoFingersThatSlide) {
    finger(SDL_FINGERDOWN, 1, 0.25F, 0.5F);
    finger(SDL_FINGERDOWN, 2, 0.75F, 0.5F);
    for (int step = 1; step <= 100; ++step) {
        for (const int id : {1, 2}) finger(SDL_FINGERMOTION, id, id == 1 ? 0.25F : 0.75F, 0.5F + 0.0025F * step);
    }
    EXPECT_LT(glm::distance(viewpoint.eye(), {0, 2, 4}), 1e-3);
}

TEST_F(Touch, AFingerThatLandsOnAWidgetMovesNothing) {
    const Viewpoint before = viewpoint;
    finger(SDL_FINGERDOWN, 1, 0.1F, 0.1F, true);
    finger(SDL_FINGERMOTION, 1, 0.9F, 0.9F);
    EXPECT_EQ(viewpoint, before);
}

TEST(DynamicResolution, LowersTheScaleForSlowFramesButNotForOneHitch) {
    DynamicResolution resolution(true);
    for (const double ms : {50.0, 5000.0, 50.0, 1000.0, 1000.0}) EXPECT_EQ(resolution.strideAfter(2, ms), 2U);
    EXPECT_EQ(resolution.strideAfter(2, 1000.0), 8U);
}

TEST(DynamicResolution, ComesToRestWhateverAFrameCosts) {
    for (int step = 0; step < 32; ++step) {
        const double fullSizeMs = 10.0 * std::pow(1.3, step);
        DynamicResolution resolution(true);
        uint32_t stride = resolution.firstStride({1920, 1080});
        const auto frameMs = [&] { return fullSizeMs / (stride * stride); };
        for (int frame = 0; frame < 100; ++frame) stride = resolution.strideAfter(stride, frameMs());
        for (int frame = 0; frame < 100; ++frame) ASSERT_EQ(resolution.strideAfter(stride, frameMs()), stride);
        EXPECT_LE(frameMs(), 200.0);
        EXPECT_TRUE(stride == 1 || frameMs() > 30.0) << fullSizeMs;
    }
}

TEST(Model, StepsThroughTheViewsAndKeepsItsOwn) {
    const LaunchOptions launch;
    Model model(launch, Device());
    Document document{{PreparedScene(mirrorScene({.triangles = 12}))}, {}, {{"a \"b\"", {1, 2, 3}, {1, 2, 0}, 40}}};
    model.open(std::make_shared<const LoadedScene>(std::move(document)));
    model.nextView(true);
    EXPECT_EQ(model.job.params.viewpoint.eye(), automaticViews(model.job.scene->scene()).back().eye);
    for (size_t step = 0; step <= model.job.scene->cameras.size(); ++step) model.nextView(false);
    model.saveView();
    EXPECT_TRUE(viewsToToml(model.savedViews).ends_with(R"([viewpoint."a \"b\""]
eye = [1, 2, 3]
target = [1, 2, 0]
fov = 40

[viewpoint."view-1"]
eye = [1, 2, 3]
target = [1, 2, 0]
fov = 40
)")) << viewsToToml(model.savedViews);
}

TEST(Session, GoesBackToThePictureOnTheScreenWhenARendererCannotBeSetUp) {
    std::string warning;
    const LaunchOptions launch{
        .load = [](const auto&) { return Document{{PreparedScene(mirrorScene({.triangles = 12}))}}; },
        .samples = 1,
        .warn = [&](std::string_view text) { warning = text; }};
    Session session(launch, [] {});
    session.resize({8, 8});
    Model& model = session.model();
    const auto runUntil = [&](const std::function<bool()>& done) {
        const auto deadline = Clock::now() + std::chrono::minutes(2);
        for (; !done() && Clock::now() < deadline; session.receive()) {
            session.dispatch();
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        return done();
    };
    ASSERT_TRUE(runUntil([&] { return model.shown.finished; }));
    const Job working = model.job;

    model.job.params.settings.bounces = maxBounces + 1;  // which no control would let through
    ASSERT_TRUE(runUntil([&] { return !warning.empty(); }));
    EXPECT_EQ(model.job, working);
    EXPECT_EQ(model.notices.back().text, warning);

    model.job.params.time = 1.0;
    EXPECT_TRUE(runUntil([&] { return model.shown.job == model.job; }));
}

TEST(Refinement, GivesEachPixelOfTheSoftReferenceConsecutiveSamplesOfItsOwnSequence) {
    const RenderParams params{.settings = {.samples = 2}, .showsReference = true, .referenceSamples = 5};
    const InterleavedGrid grid{{2, 2}, 2};
    std::map<uint32_t, std::vector<FrameOptions>> sequences;
    for (Refinement refinement(grid, params.finishedSamples(), 2); !refinement.finished(); refinement.add(Image(1, 1)))
        sequences[refinement.nextFrame().soft.sequence].push_back(refinement.nextFrame());
    ASSERT_EQ(sequences.size(), 4U);
    for (const auto& [sequence, frames] : sequences) {
        ASSERT_EQ(frames.size(), 6U);
        EXPECT_NE(frames[0].sampleOffset, frames[1].sampleOffset);
        for (uint32_t index = 0; index < frames.size(); ++index) {
            EXPECT_EQ(frames[index].soft.index, index);
            EXPECT_EQ(frames[index].sampleOffset, frames[index % 2].sampleOffset);
        }
    }
}

/// How far the textured hall, refined from small frames, is from a picture drawn at once: the mean, in steps of 1/255.
class Refining : public testing::Test {
protected:
    void use(Technique technique, Shadows shadows) {
        const auto rendererFor = [&](glm::uvec2 size, uint32_t samples) {
            return Device().createRenderer(technique, scene_,
                                           {.width = size.x,
                                            .height = size.y,
                                            .samples = samples,
                                            .bounces = 1,
                                            .shadowMemoryMiB = 4,
                                            .probeSize = 16,
                                            .choices = {.shadows = shadows}});
        };
        small_ = rendererFor(grid_.filmSize(), 1);
        expected_ = toneMap(rendererFor(grid_.size, 2)->render(pose_, view_), scene_.exposure());
    }

    double error(std::optional<float> sampleWidth = {}) {
        Refinement refinement(grid_, 2);
        for (Image film; !refinement.finished(); refinement.add(film)) {
            FrameOptions options = refinement.nextFrame();
            options.sampleWidth = sampleWidth.value_or(options.sampleWidth);
            small_->submit(pose_, grid_.filmView(view_), options);
            small_->finish();
            small_->copyImage(film);
        }
        const Image8 refined = toneMap(refinement.picture(), scene_.exposure());
        double sum = 0.0;
        for (size_t i = 0; i < refined.pixels.size(); ++i) sum += std::abs(refined.pixels[i].g - expected_.pixels[i].g);
        return sum / refined.pixels.size();
    }

private:
    PreparedScene scene_{hallScene()};
    Pose pose_{scene_.scene()};
    View view_ = defaultView(pose_, 1.0);
    InterleavedGrid grid_{{61, 35}, 4};
    std::unique_ptr<Renderer> small_;
    Image8 expected_;
};

TEST_F(Refining, RaysEndInThePictureOfTheFullSize) {
    use({Method::Full, Backend::Compute}, Shadows::Rays);
    EXPECT_LT(error(), 0.25);
    EXPECT_GT(error(1.0F), 1.0);
}

// It takes derivatives between samples four pixels apart, so it can only come close. Shadow maps are left out, since
// their sizes follow the film.
TEST_F(Refining, TheRasterizerNarrowsItsFiltersToo) {
    use({Method::CubeMap, Backend::Vulkan}, Shadows::Off);
    EXPECT_LT(error(), error(1.0F) / 3);
}

}  // namespace
}  // namespace raygauge::viewer
