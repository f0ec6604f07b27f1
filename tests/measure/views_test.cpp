#include "raygauge/views.hpp"

#include <glm/geometric.hpp>

#include "compare_fixture.hpp"
#include "raygauge/diff.hpp"
#include "report/formats.hpp"
#include "report/overview.hpp"
#include "scene/assemble.hpp"
#include "scene/shapes.hpp"

namespace raygauge {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// A room 12 m square under a flat roof, on a wide plain. It holds a solid block and a low table.
Scene house(float metre) {
    Scene scene;
    const auto addBox = [&](glm::vec3 min, glm::vec3 max) {
        addObject(scene, shapes::box(metre * min, metre * max), {});
    };
    addBox({-40, -1, -40}, {40, 0, 40});
    addBox({-6.2, 3, -6.2}, {6.2, 3.2, 6.2});
    for (const float side : {-6.2F, 6.0F}) {
        addBox({side, 0, -6}, {side + 0.2F, 3, 6});
        addBox({-6, 0, side}, {6, 3, side + 0.2F});
    }
    addBox({1, -0.5, 1}, {5, 2.9, 5});
    addBox({-4, 0, -4}, {-2, 0.7, -2});
    return scene;
}

TEST(AutomaticViews, StandIndoorsOnTheFloorAndClearOfEverything) {
    const std::vector<NamedView> views = automaticViews(house(1));
    ASSERT_EQ(views.size(), 4U);
    for (const NamedView& view : views) {
        const glm::dvec3 eye = view.eye;
        EXPECT_NEAR(eye.y, 1.6, 0.01) << view.name;
        EXPECT_LT(std::max(std::abs(eye.x), std::abs(eye.z)), 5.6) << view.name;
        EXPECT_GT(std::max(std::abs(eye.x - 3), std::abs(eye.z - 3)), 2.3) << view.name;
        for (const NamedView& other : views) EXPECT_TRUE(&other == &view || glm::distance(eye, other.eye) > 2);
    }
    EXPECT_EQ(automaticViews(house(1)).back().target, views.back().target);
}

TEST(AutomaticViews, RecognizeCentimetres) {
    Scene scene = house(100);
    scene.nodes.front().transform.scale = {0.16, 1, 0.16};  // no plain
    for (const NamedView& view : automaticViews(scene)) EXPECT_NEAR(view.eye.y, 160, 1);
}

TEST(AutomaticViews, SurroundALoneObjectOfAnySize) {
    for (const float radius : {0.01F, 1.0F, 300.0F}) {
        Scene scene;
        addObject(scene, shapes::sphere(radius, 32), {});
        glm::dvec3 sum(0.0);
        for (const NamedView& view : automaticViews(scene)) {
            const double filled = std::asin(radius / glm::length(view.eye)) / glm::radians(view.fov / 2);
            EXPECT_NEAR(filled, 0.9, 0.05) << radius;
            sum += glm::normalize(view.eye);
        }
        EXPECT_NEAR(std::hypot(sum.x, sum.z), 0, 0.01);
    }
}

struct Views : Compare {
    std::vector<NamedShot> shots{{"near", {lookAt({0, 2, 1}, {0, 0, 0})}}, {"far", {lookAt({0, 30, 40}, {0, 0, 0})}}};
    uint64_t nearRays = 100;

    static bool isFar(const FakeGpu::Frame& frame) { return frame.view.worldFromCamera[3].y > 10; }

    Report runViews() {
        gpu.cost = [&](auto& frame) {
            return FrameResult{.gpuMs = isFar(frame) ? 3.0 : 7.0, .rays = {.shadow = isFar(frame) ? 1000 : nearRays}};
        };
        gpu.paint = [](auto& frame) {
            return Image(32, 32, glm::vec4(frame.technique == hybrid && isFar(frame) ? 0.4F : 0.5F));
        };
        return compareViews(bench, workload, shots, {{hybrid}, {.frames = 20, .warmup = 0}}).report;
    }
};

TEST_F(Views, TakeTheSlowestTimeAndTheMeanErrorAndSurviveTheirFile) {
    const Report report = parseReport(toJson(runViews()));
    const Result& result = report.results.at(0);
    EXPECT_NEAR(result.frameMs.median, 7, 1e-6);
    EXPECT_EQ(result.views.at(1).label, "far");
    EXPECT_NEAR(result.views[1].frameMs.median, 3, 1e-6);
    EXPECT_GT(result.error->mean, 0.01);
    EXPECT_DOUBLE_EQ(result.error->mean, result.views[1].error->mean / 2);
    EXPECT_EQ(result.rays.shadow, 1000U);
    EXPECT_EQ(report.views.at(1).eye, glm::dvec3(0, 30, 40));
    EXPECT_NE(report.views[0].referenceImage, report.views[1].referenceImage);
}

TEST_F(Views, DoNotHideWhatGrewInTheCheapOne) {
    const Report before = runViews();
    nearRays = 150;
    EXPECT_THAT(toText(diff(before, runViews(), {.counts = true})),
                HasSubstr("hybrid-query: rays.shadow in view near got worse, from 100 to 150"));
    shots.pop_back();
    EXPECT_THROW(std::ignore = diff(before, runViews()), InputError);
}

TEST_F(Views, AreNotComparedOnceAnyHasMoved) {
    const Report before = runViews();
    shots.back().shot.view = lookAt({0, 30, 41}, {0, 0, 0});
    EXPECT_THAT([&] { std::ignore = diff(before, runViews()); },
                testing::ThrowsMessage<InputError>(HasSubstr("far at 0.0000,30.0000,41.0000")));
}

TEST_F(Views, WarnOfSkyAndOfWhatWasInvented) {
    EXPECT_THAT(viewWarnings(workload, {shots.data(), 1}), IsEmpty());
    shots[0].shot.framesScene = workload.addedSun = true;
    EXPECT_THAT(viewWarnings(workload, shots),
                ElementsAre(HasSubstr("no camera"), HasSubstr("no light"), HasSubstr("% of view far is sky")));
}

TEST_F(Views, LabelRunsByWhatDiffersAndGetOneVerdict) {
    // Each technique is the faster in one run, but only the first fits both.
    gpu.cost = [](auto& frame) {
        const double hybridMs = isFar(frame) ? 20.0 : 5.0;
        return FrameResult{frame.technique == full ? 10.0 : hybridMs};
    };
    std::vector<Report> reports{run({full, hybrid})};
    workload.shot = shots[1].shot;
    reports.push_back(run({full, hybrid}));
    EXPECT_THAT(runLabels(reports), ElementsAre("eye 0,3,10", "eye 0,30,40"));
    EXPECT_THAT(overallAnswer(reports), StartsWith("Use full-compute for all 2 runs."));
    EXPECT_THAT(toCsv(reports), HasSubstr("\"eye 0,30,40\""));

    reports[1].budgetMs = 8;
    EXPECT_THAT(overallAnswer(reports), HasSubstr("The nearest is full-compute: at worst it takes 10.0 of 8 ms"));
    reports[1] = reports[0];
    EXPECT_THAT(runLabels(reports), ElementsAre("run 1", "run 2"));
    reports[1].run.device.name = "Other";
    std::ranges::find(reports[1].run.settings, "bounces", &Field::name)->value = int64_t{1};
    EXPECT_THAT(runLabels(reports), ElementsAre("Fake 9000, bounces 4", "Other, bounces 1"));
}

}  // namespace
}  // namespace raygauge
