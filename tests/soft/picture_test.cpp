// The soft reference against closed forms and numerical integrals. Most scenes are a floor, seen from above along a
// line.
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "raygauge/reference.hpp"
#include "scene/assemble.hpp"
#include "scene/cube_faces.hpp"
#include "scene/shapes.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge {
namespace {

constexpr double pi = std::numbers::pi;
constexpr uint32_t side = 16;

const Material lambert{.specular = 0};

Material metal(float roughness) {
    return {.metallic = 1, .roughness = roughness};
}

Material glowing() {
    return {.baseColor = {0, 0, 0, 1}, .emission = glm::vec3(1), .specular = 0};
}

/// Every scene has every feature, if unused, so that all the tests share one pipeline.
Scene emptyScene(const Softness& softness = {}) {
    Scene scene{.sky = UniformSky{}, .softness = softness};
    scene.materials = {metal(0), {.transmission = 1}, {.alphaMode = AlphaMode::Blend}, {.alphaMode = AlphaMode::Mask}};
    addLight(scene, {.type = LightType::Directional, .intensity = 0});
    return scene;
}

Scene floorScene(const Material& material, const Softness& softness = {}) {
    Scene scene = emptyScene(softness);
    addObject(scene, shapes::quad({0, 0, 0}, {50, 0, 0}, {0, 0, -50}), material);
    return scene;
}

/// It faces down, so the camera sees through it.
Primitive roof(float height, float left, float right, float halfDepth = 50) {
    return shapes::quad({(left + right) / 2, height, 0}, {(right - left) / 2, 0, 0}, {0, 0, halfDepth});
}

/// An orthographic camera that sees a square of the floor about x = `centre`, leaning towards +Z.
struct Window {
    double centre = 0.0;
    double halfSide = 1.0;
    double degrees = 0.0;

    [[nodiscard]] glm::dvec3 toViewer() const {
        return {0, std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))};
    }

    [[nodiscard]] View view() const {
        const glm::dvec3 back = toViewer();
        return {{.projection = Orthographic{static_cast<float>(halfSide)}},
                {{1, 0, 0, 0}, {0, back.z, -back.y, 0}, {back, 0}, {glm::dvec3(centre, 0, 0) + 20.0 * back, 1}}};
    }

    [[nodiscard]] glm::dvec3 pointAt(uint32_t x, uint32_t y) const {
        const glm::dvec2 place = halfSide * ((glm::dvec2(x, y) + 0.5) * (2.0 / side) - 1.0);
        return {centre + place.x, 0, place.y / toViewer().y};
    }
};

Image draw(const Scene& scene, const View& view, const ReferenceOptions& options, std::optional<Effect> only = {}) {
    const Workload workload{PreparedScene(scene), {.width = side, .height = side}, {view}, 0.0F, {}, {}, options};
    return referencePicture(benchOn(test::sharedDevice()), workload, only).image;
}

Image drawSoft(const Scene& scene, const Window& window, uint32_t samples = 256) {
    return draw(scene, window.view(), {ReferenceKind::Soft, samples, Backend::Compute});
}

double meanOf(const Image& image, uint32_t first = 0, uint32_t columns = side) {
    double sum = 0.0;
    for (uint32_t index = 0; index < columns * side; ++index) sum += image.at(first + index / side, index % side).g;
    return sum / (columns * side);
}

using Radiance = std::function<double(const glm::dvec3& point)>;

/// Each column's mean is within 1% of the brightest.
void expectColumns(const Image& image, const Window& window, const Radiance& radiance) {
    std::array<double, side> expected{};
    for (uint32_t index = 0; index < side * side; ++index)
        expected.at(index / side) += radiance(window.pointAt(index / side, index % side)) / side;
    const double tolerance = 0.01 * std::ranges::max(expected);
    ASSERT_GT(tolerance, 0);
    for (uint32_t x = 0; x < side; ++x) EXPECT_NEAR(meanOf(image, x, 1), expected.at(x), tolerance) << "column " << x;
}

/// The share of a cap of the sphere that a plane through the origin leaves free. The cap has this angular radius, and
/// its centre lies `clearance` radians to the plane's free side.
double freeShare(double radius, double clearance) {
    if (std::abs(clearance) >= radius) return clearance > 0 ? 1 : 0;
    const double segment = 2 * (std::acos(std::sin(clearance) / std::sin(radius)) -
                                std::cos(radius) * std::acos(std::tan(clearance) / std::tan(radius)));
    return 1 - segment / (2 * pi * (1 - std::cos(radius)));
}

/// The angle by which a direction clears the edge at x = 0 of a roof that covers negative x.
double clearance(const glm::dvec3& point, const glm::dvec3& direction, double roofHeight) {
    return std::asin(glm::dot(direction, glm::normalize(glm::dvec3(roofHeight, point.x, 0))));
}

double lambertUnder(const glm::dvec3& light, const glm::dvec3& point) {
    return light.y / (pi * std::pow(glm::distance(light, point), 3));
}

/// A white metal's BRDF times the cosine, with height-correlated masking, on the floor.
double ggx(const glm::dvec3& view, const glm::dvec3& light, double roughness) {
    const double a2 = std::pow(roughness, 4);
    const auto lambda = [&](double cosine) { return (std::sqrt(1 + a2 * (1 / (cosine * cosine) - 1)) - 1) / 2; };
    const double nh = glm::normalize(view + light).y;
    return a2 / (pi * std::pow(nh * nh * (a2 - 1) + 1, 2)) / (1 + lambda(view.y) + lambda(light.y)) / (4 * view.y);
}

double albedoOfGgx(const glm::dvec3& view, double roughness) {
    constexpr int steps = 300;
    double sum = 0.0;
    for (int ring = 0; ring < steps; ++ring) {
        const double polar = (ring + 0.5) / steps * pi / 2;
        for (int sector = 0; sector < steps; ++sector) {
            const double azimuth = (sector + 0.5) / steps * 2 * pi;
            const glm::dvec3 light(std::sin(polar) * std::cos(azimuth), std::cos(polar),
                                   std::sin(polar) * std::sin(azimuth));
            sum += ggx(view, light, roughness) * std::sin(polar);
        }
    }
    return sum * pi * pi / (steps * steps);
}

TEST(SoftShadows, AStraightEdgeUnderABall) {
    const glm::dvec3 light(0, 3, 0);
    Scene scene = floorScene(lambert, {.lightRadius = 0.01F});
    addObject(scene, roof(1.5F, -50, 0), lambert);
    addLight(scene, {.radius = 0.8F}, {.transform = {light}});
    expectColumns(drawSoft(scene, {}), {}, [&](const glm::dvec3& point) {
        const double radius = std::asin(0.8 / glm::distance(light, point));
        return lambertUnder(light, point) * freeShare(radius, clearance(point, glm::normalize(light - point), 1.5));
    });
}

TEST(SoftShadows, AStraightEdgeUnderTheSun) {
    for (const float degrees : {Softness().sunAngle, 30.0F}) {
        Scene scene = floorScene(lambert, {.sunAngle = degrees});
        addObject(scene, roof(5, -50, 0), lambert);
        addLight(scene, {.type = LightType::Directional}, {.transform = aimed({0, 1, 0}, {0, 0, 0})});
        const double radius = glm::radians(degrees / 2);
        const Window window{.halfSide = 6 * radius};
        expectColumns(drawSoft(scene, window), window,
                      [&](const glm::dvec3& point) { return freeShare(radius, clearance(point, {0, 1, 0}, 5)) / pi; });
    }
}

TEST(SoftShadows, NeitherTheHorizonNorWhatIsInsideTheBallHidesALight) {
    const glm::dvec3 light(3, 0.2, 0);  // most of a metre of it is under the floor
    Scene scene = floorScene(lambert, {.lightRadius = 1});
    addObject(scene, shapes::box({2.6, 0, -0.4}, {3.4, 0.6, 0.4}), lambert);
    addLight(scene, {}, {.transform = {light}});
    expectColumns(drawSoft(scene, {}, 8), {}, std::bind_front(lambertUnder, light));
}

TEST(SoftShadows, ALightsHighlightIsCountedOnce) {
    const glm::dvec3 light(0, 2, 0);
    Scene scene = floorScene(metal(0.5F), {.lightRadius = 1});
    addLight(scene, {}, {.transform = {light}});
    expectColumns(drawSoft(scene, {}, 8), {}, [&](const glm::dvec3& point) {
        return ggx({0, 1, 0}, glm::normalize(light - point), 0.5) / std::pow(glm::distance(light, point), 2);
    });
}

Scene wallScene(float occlusionRadius) {
    Scene scene = floorScene(lambert, {.occlusionRadius = occlusionRadius});
    addObject(scene, shapes::quad({0, 1, 0}, {0, 0, -500}, {0, 1, 0}), lambert);
    scene.sky = UniformSky{glm::vec3(1)};
    return scene;
}

TEST(SoftOcclusion, AtTheFootOfAWall) {
    const Window window{.centre = 1};
    expectColumns(drawSoft(wallScene(INFINITY), window), window,
                  [](const glm::dvec3& point) { return (1 + point.x / std::hypot(point.x, 2)) / 2; });
    // Projected onto the floor, the directions that meet the wall within the radius are a segment of the unit disc.
    expectColumns(drawSoft(wallScene(1.5F), window), window, [](const glm::dvec3& point) {
        const double chord = std::min(point.x / 1.5, 1.0);
        return 1 - (std::acos(chord) - chord * std::sqrt(1 - chord * chord)) / pi;
    });
}

TEST(SoftOcclusion, IsLeftOutWhenAnotherEffectIsAskedFor) {
    const auto meanWith = [](Effect only) {
        return meanOf(draw(wallScene(1), Window{.centre = 1}.view(), {ReferenceKind::Soft, 8, Backend::Compute}, only));
    };
    EXPECT_NEAR(meanWith(Effect::Shadows), 1, 1e-3);
    EXPECT_NEAR(meanWith(Effect::Reflections), 1, 1e-3);
    EXPECT_LT(meanWith(Effect::Occlusion), 0.92);
}

TEST(SoftReflections, AWhiteFurnaceStaysWhite) {
    for (const Material& kind :
         {metal(0), Material{}, Material{.transmission = 1}, Material{.transmission = 1, .volume = true}}) {
        Scene scene = emptyScene();
        scene.sky = UniformSky{glm::vec3(1)};
        constexpr std::array roughnesses{0.0F, 0.05F, 0.15F, 0.3F, 0.5F, 0.7F, 0.9F, 1.0F};
        for (size_t strip = 0; strip < roughnesses.size(); ++strip) {
            Material material = kind;
            material.roughness = roughnesses.at(strip);
            const float centre = -0.875F + 0.25F * static_cast<float>(strip);
            addObject(scene, shapes::quad({centre, 0, 0}, {0.125, 0, 0}, {0, 0, -50}), material);
        }
        for (const double degrees : {0.0, 60.0, 85.0}) {
            const Image image = drawSoft(scene, {.degrees = degrees}, 128);
            for (uint32_t strip = 0; strip < roughnesses.size(); ++strip) {
                EXPECT_NEAR(meanOf(image, 2 * strip, 2), 1, 0.01)
                    << "roughness " << roughnesses.at(strip) << " at " << degrees << " degrees, metallic "
                    << kind.metallic << ", transmission " << kind.transmission;
            }
        }
    }
}

TEST(SoftReflections, ARoughMetalFloorUnderAGlowingPanel) {
    const Window window{.centre = 0.5, .halfSide = 0.6, .degrees = 25};
    for (const float roughness : {0.35F, 0.8F}) {
        Scene scene = floorScene(metal(roughness));
        addObject(scene, roof(1, -1, 0.5, 1.5), glowing());
        const double albedo = albedoOfGgx(window.toViewer(), roughness);
        expectColumns(drawSoft(scene, window, 512), window, [&](const glm::dvec3& point) {
            constexpr double step = 0.05;
            double sum = 0.0;
            for (int i = 0; i < 30; ++i) {
                for (int j = 0; j < 60; ++j) {
                    const glm::dvec3 toPanel = glm::dvec3(-1 + (i + 0.5) * step, 1, -1.5 + (j + 0.5) * step) - point;
                    const double distance = glm::length(toPanel);
                    sum += ggx(window.toViewer(), toPanel / distance, roughness) / (distance * distance * distance);
                }
            }
            return sum * step * step / albedo;
        });
    }
}

TEST(SoftReflections, WhatIsSeenInARoughSurfaceIsLitByEachLightInProportion) {
    // Under a white ceiling that two suns light evenly from below, the floor returns what the ceiling does.
    Scene scene = emptyScene({.sunAngle = 0});
    addObject(scene, shapes::quad({0, 0, 0}, {0.01, 0, 0}, {0, 0, -0.01}), metal(0.3F));
    addObject(scene, roof(1, -500, 500, 500), lambert);
    addLight(scene, {.type = LightType::Directional, .color = {1, 0.2F, 0}},
             {.transform = aimed({1, -1, 0}, {0, 0, 0})});
    addLight(scene, {.type = LightType::Directional, .intensity = 3}, {.transform = aimed({0, -1, 1}, {0, 0, 0})});
    const double expected = 3.2 * std::sqrt(0.5) / pi;
    EXPECT_NEAR(meanOf(drawSoft(scene, {.halfSide = 0.009}, 32)), expected, 0.01 * expected);
}

TEST(SoftReflections, RoughGlassBlursAnEdgeEvenly) {
    for (const bool volume : {false, true}) {
        const auto acrossEdge = [&](float roughness) {
            Scene scene = floorScene({.roughness = roughness, .specular = 0, .transmission = 1, .volume = volume});
            addObject(scene, shapes::quad({-250, -5, 0}, {250, 0, 0}, {0, 0, -500}), glowing());
            return drawSoft(scene, {}, 64);
        };
        EXPECT_EQ(meanOf(acrossEdge(0), side / 2, side / 2), 0);
        const Image blurred = acrossEdge(0.5F);
        EXPECT_GT(meanOf(blurred, side / 2, side / 2), 0.1);
        EXPECT_LT(meanOf(blurred, side / 2, side / 2), meanOf(blurred, 0, side / 2) - 0.1);
        EXPECT_NEAR(meanOf(blurred), 0.5, 0.01);
    }
}

TEST(SoftSky, ASunInItGivesNoFireflies) {
    constexpr uint32_t size = 128;
    constexpr float sun = 20000;
    const glm::uvec2 texel(70, 40);  // of the face above
    const glm::vec2 uv = (glm::vec2(texel) + 0.5F) / float{size};
    const glm::dvec3 toSun = cubeDirection(2, uv);
    const double irradiance = sun * cubeSolidAngle(uv, 1.0F / size);
    CubeSky sky = paintCube(size, [](uint32_t, glm::vec2) { return glm::vec3(0.2F); });
    sky.faces[2].at(texel.x, texel.y) += sun;

    const Window window{.degrees = 40};
    const double glossy = ggx(window.toViewer(), toSun, 0.4) / albedoOfGgx(window.toViewer(), 0.4);
    for (const auto& [material, brdf] : {std::pair{metal(0.4F), glossy}, {lambert, toSun.y / pi}}) {
        Scene scene = floorScene(material);
        scene.sky = sky;
        const Image image = drawSoft(scene, window, 128);
        const double expected = 0.2 + irradiance * brdf;
        EXPECT_NEAR(meanOf(image), expected, 0.01 * expected);
        for (const glm::vec4& pixel : image.pixels) ASSERT_NEAR(pixel.g, expected, 0.25 * expected);
    }
}

/// Lambert surfaces, a mirror, clear glass, a cut-out and BLEND, under two lights and a sky.
Scene stillLife(const Softness& softness) {
    Scene scene = floorScene({.baseColor = {0.8F, 0.6F, 0.4F, 1}, .specular = 0}, softness);
    scene.sky = UniformSky{{0.1F, 0.2F, 0.3F}};
    addObject(scene, shapes::quad({0, 1, -1}, {1, 0, 0}, {0, 1, 0}), metal(0));
    const auto addPane = [&](float x, Material material) {
        material.roughness = 0;
        addObject(scene, shapes::quad({x, 0.4, 0.3}, {0.22, 0, 0}, {0, 0.3, -0.2}), material);
    };
    addPane(-0.75F, {.baseColor = {0.4F, 1, 0.4F, 1}, .transmission = 1});
    addPane(-0.25F, {.baseColor = {1, 0, 0, 0.5F}, .alphaMode = AlphaMode::Blend});
    addPane(0.25F, {.baseColor = {1, 1, 1, 0.1F}, .alphaMode = AlphaMode::Mask});
    addPane(0.75F, {.transmission = 1, .volume = true});
    addLight(scene, {.intensity = 5}, {.transform = {{0.5, 2, 1}}});
    addLight(scene, {.type = LightType::Directional}, {.transform = aimed({-1, 2, 1}, {0, 0, 0})});
    return scene;
}

float largestDifference(const Image& a, const Image& b) {
    float largest = 0.0F;
    for (size_t index = 0; index < a.pixels.size(); ++index)
        largest = std::max(largest, glm::distance(a.pixels[index], b.pixels[index]));
    return largest;
}

TEST(SoftPicture, WithoutSizesIsTheSharpOne) {
    const Window window{.degrees = 50};
    const Image sharp = draw(stillLife({}), window.view(), {});
    EXPECT_LT(largestDifference(drawSoft(stillLife({0, 0, 0}), window, 2), sharp), 1e-5);
    EXPECT_GT(largestDifference(drawSoft(stillLife({}), window, 8), sharp), 0.02);
}

TEST(SoftPicture, IsTheSameWithEveryTracer) {
    Scene scene = stillLife({});
    scene.materials[4] = {.roughness = 0.3F};  // the floor
    const Window window{.degrees = 50};
    const Image byCompute = drawSoft(scene, window, 8);
    EXPECT_EQ(drawSoft(scene, window, 8).pixels, byCompute.pixels);
    for (const Backend tracer : {Backend::Query, Backend::Pipeline}) {
        if (test::sharedDevice().whyUnsupported({Method::Full, tracer})) continue;
        // A ray or two may pass an edge on its other side.
        const Image image = draw(scene, window.view(), {ReferenceKind::Soft, 8, tracer});
        size_t differing = 0;
        for (size_t index = 0; index < image.pixels.size(); ++index)
            differing += glm::distance(image.pixels[index], byCompute.pixels[index]) < 1e-3F ? 0 : 1;
        EXPECT_LE(differing, 2U) << name(tracer);
    }
}

}  // namespace
}  // namespace raygauge
