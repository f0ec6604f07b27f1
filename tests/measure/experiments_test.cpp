#include <gmock/gmock.h>

#include "fake_gpu.hpp"
#include "measure/lights/light_model.hpp"
#include "measure/subdivide.hpp"
#include "raygauge/builtin.hpp"
#include "raygauge/report.hpp"
#include "tests/support/scratch_folder.hpp"

namespace raygauge {
namespace {

using test::FakeGpu;
using testing::HasSubstr;

/// The lamp scene's floor from above, shaded exactly. Counts a ray for each light in range of a pixel.
Image litFloor(const FakeGpu::Frame& frame, uint64_t& rays) {
    Image image(frame.settings.width, frame.settings.height);
    for (uint32_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
        const glm::dvec2 share = (glm::dvec2(pixel % image.width, pixel / image.width) + 0.5) / double(image.width);
        for (uint32_t node = 0; node < frame.pose->scene().nodes.size(); ++node) {
            const std::optional<uint32_t> index = frame.pose->scene().nodes[node].light;
            if (!index) continue;
            const Light& light = frame.pose->lights()[*index];
            const glm::vec3 toLight =
                glm::dvec3(frame.pose->worldFromNode(node)[3]) - glm::dvec3(share.x * 10 - 5, 0, share.y * 10 - 5);
            const float fade = attenuation(frame.pose->falloff(), light, glm::length(toLight));
            rays += fade > 0 ? 1 : 0;
            image.pixels[pixel] += glm::vec4(glm::vec3(0.15F * light.intensity * fade * glm::normalize(toLight).y), 0);
        }
    }
    return image;
}

struct Experiments : testing::Test {
    FakeGpu gpu;
    Workload workload = test::lampWorkload();

    void shadeTheFloor() {
        gpu.paint = [](auto& frame) {
            uint64_t ignored = 0;
            return litFloor(frame, ignored);
        };
        gpu.cost = [](auto& frame) {
            FrameResult result{4};
            if (frame.options.countRays) litFloor(frame, result.rays.shadow);
            return result;
        };
    }

    Study study(StudyKind kind) { return runStudy(gpu.bench(), kind, workload, {{.frames = 10, .warmup = 0}, true}); }

    void setTime(const std::function<double(const FakeGpu::Frame&)>& ms) {
        gpu.cost = [ms](auto& frame) { return FrameResult{ms(frame)}; };
    }
};

TEST_F(Experiments, FitKeepsTheLimitAndShortensTheDimLightMost) {
    shadeTheFloor();
    const auto fit = [&](double limit) {
        return fitLights(gpu.bench(), test::lampScene(),
                         {limit, {workload.shot}, {workload.shot}, workload.settings, 0.0F});
    };
    const LightFit tight = fit(0.02);
    const LightFit loose = fit(0.08);
    ASSERT_TRUE(tight.best() != nullptr && loose.best() != nullptr);
    EXPECT_THAT(tight.fits[0].flip, testing::AllOf(testing::Gt(0.015), testing::Le(0.02)));
    EXPECT_THAT(loose.best()->flip, testing::AllOf(testing::Gt(0.06), testing::Le(0.08)));
    EXPECT_EQ(tight.best()->otherFlip, tight.best()->flip);
    EXPECT_LT(tight.best()->shadowRays, tight.authored.shadowRays);
    EXPECT_LT(loose.best()->shadowRays, tight.best()->shadowRays);
    const std::vector<Light>& lights = tight.fits[0].lighting.lights;
    EXPECT_LT(lights[1].range, lights[0].range);
    for (const FittedLighting& each : loose.fits) EXPECT_NO_THROW(validate(each.lighting.falloff));
}

TEST(LightModel, ShortensALampThatOnlyCastsShadowsEvenFarFromTheOrigin) {
    Scene scene = test::lampScene();
    scene.lights[1] = scene.lights[0];
    // A second floor, which faces away from the lamp above it, hides that lamp from the first.
    scene.nodes[2].transform.translation.y = 2;
    scene.nodes.push_back({.transform = {.translation = {0, 1.9, 0}, .scale = {1, -1, 1}}, .mesh = 0});
    const glm::dvec3 away(1e6, 0, 0);
    for (Node& node : scene.nodes) node.transform.translation += away;

    const Shot shot{lookAt(away + glm::dvec3(0, 1, 5), away)};
    const Lighting fitted = LightModel(scene, {&shot, 1}, {}, 0).fit(FalloffCurve::Gltf, 0.002);
    EXPECT_GT(fitted.lights[0].range, 7.5F);
    EXPECT_NEAR(fitted.lights[0].intensity, 5, 0.1);
    EXPECT_LT(fitted.lights[1].range, 2.1F);
}

TEST(Subdivide, QuadruplesTrianglesAndSharesMidpoints) {
    Scene scene = test::lampScene();
    subdivide(scene);
    EXPECT_EQ(triangleCount(scene), 8);
    const Primitive& floor = scene.meshes[0].primitives[0];
    EXPECT_EQ(floor.positions.size(), 9);
    for (size_t first = 0; first < floor.indices.size(); first += 3) {
        const auto corner = [&](size_t index) { return floor.positions[floor.indices[first + index]]; };
        EXPECT_EQ(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), glm::vec3(0, 25, 0));
    }
}

TEST_F(Experiments, TrianglesVerdictFollowsTheData) {
    const auto verdictWhen = [&](double base, double perTriangle) {
        setTime([=](auto& frame) {
            if (frame.technique.method == Method::Full) return 10.0;
            const double packing = frame.settings.gbuffer == GBuffer::Packed ? 30 : 0;
            return packing + base + perTriangle * triangleCount(frame.pose->scene());
        });
        return study(StudyKind::Triangles).verdict();
    };
    EXPECT_EQ(verdictWhen(5, 0.1), Verdict::Agrees);
    EXPECT_EQ(verdictWhen(15, 0.1), Verdict::PartlyAgrees);
    EXPECT_EQ(verdictWhen(20, -0.1), Verdict::Disagrees);
    EXPECT_EQ(verdictWhen(10, 0), Verdict::CannotTell);
}

TEST_F(Experiments, TracersHoldsTheStageApart) {
    setTime([](auto& frame) {
        if (frame.settings.stage == Stage::Fragment) return 50;
        return frame.technique.backend == Backend::Query ? 3 : 4;
    });
    const Study found = study(StudyKind::Tracers);
    EXPECT_EQ(found.verdict(), Verdict::Agrees);
    EXPECT_THAT(found.findings[0].measured, HasSubstr("0.75 times"));
    EXPECT_THAT(found.remarks, testing::Contains(HasSubstr("the compute backend takes 12.50 times")));

    gpu.lacks = {Backend::Query};
    EXPECT_EQ(study(StudyKind::Tracers).verdict(), Verdict::CannotTell);
}

TEST_F(Experiments, GoByTheFrameTimeWithoutTimestamps) {
    // Query is the faster on the GPU, and the slower in all.
    gpu.cost = [](auto& frame) {
        return frame.technique.backend == Backend::Query ? FrameResult{3, 8} : FrameResult{4, 4};
    };
    EXPECT_EQ(study(StudyKind::Tracers).verdict(), Verdict::Agrees);

    Bench bench = gpu.bench();
    bench.device.timestamps = false;
    const StudyOptions options{{.frames = 100, .warmup = 2}, true};
    const Study tracers = runStudy(bench, StudyKind::Tracers, workload, options);
    EXPECT_EQ(tracers.verdict(), Verdict::Disagrees);
    EXPECT_THAT(tracers.findings[0].measured, HasSubstr("2.00 times the pipeline's frame time"));
    for (const Series& series : tracers.plots.at(0).series)
        EXPECT_DOUBLE_EQ(series.points.at(0).y, series.name.starts_with("query") ? 8 : 4) << series.name;

    for (const StudyKind kind : {StudyKind::Triangles, StudyKind::AnyHit, StudyKind::Lights, StudyKind::Falloff}) {
        const Study found = runStudy(bench, kind, workload, options);
        for (const Finding& finding : found.findings) EXPECT_THAT(finding.measured, testing::Not(HasSubstr("GPU")));
        EXPECT_TRUE(std::ranges::any_of(found.plots, [](const Plot& plot) {
            return plot.x.title == "Frame time, ms" || plot.y.title == "Frame time, ms";
        }));
    }
}

TEST_F(Experiments, AnyHitNeedsCutOutsInView) {
    setTime([](auto& frame) { return frame.settings.alphaTest == AlphaTest::Exact ? 6 : 4; });
    EXPECT_EQ(study(StudyKind::AnyHit).verdict(), Verdict::CannotTell);
    gpu.paint = [](auto& frame) {
        return Image(32, 32, glm::vec4(frame.settings.alphaTest == AlphaTest::Off ? 0.3F : 0.5F));
    };
    EXPECT_EQ(study(StudyKind::AnyHit).verdict(), Verdict::Agrees);
    setTime([](auto& frame) { return frame.settings.alphaTest == AlphaTest::Primary ? 6 : 4; });
    EXPECT_EQ(study(StudyKind::AnyHit).verdict(), Verdict::Disagrees);
    gpu.paint = [](auto& frame) {  // cut-outs that show only in shadows
        return Image(32, 32, glm::vec4(frame.settings.alphaTest == AlphaTest::Exact ? 0.5F : 0.3F));
    };
    EXPECT_EQ(study(StudyKind::AnyHit).findings[1].verdict, Verdict::CannotTell);
}

TEST_F(Experiments, ShorterRangesSaveRaysAndCostError) {
    shadeTheFloor();
    EXPECT_EQ(study(StudyKind::Lights).verdict(), Verdict::Agrees);
    const Study found = study(StudyKind::Falloff);
    EXPECT_EQ(found.findings[0].verdict, Verdict::Agrees);
    EXPECT_LT(found.rows[0].measurement.error->mean, 1e-3);
    EXPECT_GT(found.rows[2].measurement.error->mean, found.rows[1].measurement.error->mean);
}

TEST_F(Experiments, CubeMapCannotTellAcrossTwoGpus) {
    setTime([](auto& frame) { return frame.technique.backend == Backend::Vulkan ? 5 : 4; });
    EXPECT_EQ(study(StudyKind::CubeMap).findings[0].verdict, Verdict::Agrees);
    gpu.openGlDevice = "Another";
    EXPECT_EQ(study(StudyKind::CubeMap).verdict(), Verdict::CannotTell);
}

TEST_F(Experiments, LeaveOutWhatThePublishedRenderersLacked) {
    setTime([](auto& frame) {
        EXPECT_EQ(frame.settings.culling, Culling::Cpu);
        EXPECT_EQ(frame.settings.lightBufferMemoryMiB, 0);
        return 4;
    });
    EXPECT_EQ(study(StudyKind::CubeMap).rows.size(), 4);
}

TEST_F(Experiments, CubeMapCannotTellWithoutAMirror) {
    setTime([](auto& frame) { return frame.technique.backend == Backend::Vulkan ? 5 : 4; });
    gpu.cubeMaps = 0;
    EXPECT_EQ(study(StudyKind::CubeMap).verdict(), Verdict::CannotTell);
}

TEST_F(Experiments, CubeMapKeepsTheCameraInEachPublishedScene) {
    workload.scene = PreparedScene(mirrorScene());
    const uint32_t camera = cameraNodes(workload.scene.scene()).at(0);
    workload.shot = {viewFromNode(Pose(workload.scene.scene()), camera), camera};
    const StudyOptions options{.schedule = {.frames = 1, .warmup = 0},
                               .mirrorScene = [](uint32_t triangles) { return mirrorScene({.triangles = triangles}); }};
    EXPECT_EQ(runStudy(gpu.bench(), StudyKind::CubeMap, workload, options).rows.size(), 12);
    for (const FakeGpu::Frame& frame : gpu.frames)
        EXPECT_EQ(frame.view.worldFromCamera, workload.shot.view.worldFromCamera);
}

TEST_F(Experiments, SoakFindsThrottlingAndReadsSensors) {
    const test::ScratchFolder sysfs;
    sysfs.write("class/thermal/thermal_zone0/type", "gpu\n");
    sysfs.write("class/thermal/thermal_zone0/temp", "41500\n");
    sysfs.write("class/thermal/thermal_zone1/temp", "");
    sysfs.write("class/power_supply/battery/status", "Discharging\n");
    sysfs.write("class/power_supply/battery/voltage_now", "4000000\n");
    sysfs.write("class/power_supply/battery/current_now", "-1500\n");

    double frameMs = 4;
    setTime([&](auto&) { return frameMs; });
    std::vector<size_t> saved;
    const Soak result =
        soak(gpu.bench(), workload, {.loops = 3, .loopSeconds = 1, .sysfs = sysfs.path()}, [&](const Soak& soFar) {
            saved.push_back(soFar.loops.size());
            frameMs = 5;
            sysfs.write("class/power_supply/battery/status", "Charging\n");
        });

    EXPECT_THAT(saved, testing::ElementsAre(1, 2, 3));
    EXPECT_NEAR(result.loops[0].fps(), 250, 1e-6);
    EXPECT_NEAR(result.stability().value(), 0.8, 1e-6);
    EXPECT_THAT(result.loops[0].readings, testing::ElementsAre(41.5, testing::Optional(testing::DoubleNear(6, 1e-9))));
    EXPECT_THAT(result.loops[1].readings, testing::ElementsAre(41.5, std::nullopt));
    EXPECT_THAT(result.loops[0].frameMs.samples, testing::IsEmpty());
    EXPECT_THAT(toText(result), HasSubstr("no readable sensor: clock."));
}

}  // namespace
}  // namespace raygauge
