#include "scene/lighting.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "raygauge/edit.hpp"
#include "raygauge/error.hpp"
#include "raygauge/view.hpp"
#include "scene/assemble.hpp"
#include "scene/cube_faces.hpp"
#include "scene/shapes.hpp"
#include "scene/sky_maps.hpp"
#include "tests/support/matchers.hpp"

namespace raygauge::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

TEST(Falloff, FollowsTheDocumentedCurves) {
    const Light light{.intensity = 4.0F, .range = 10.0F};
    const Falloff plateau{.curve = FalloffCurve::Plateau};
    for (const glm::vec2 row : {glm::vec2(0, 1),
                                {1.5, 0.901408},
                                {3, 0.842105},
                                {6, 0.8},
                                {7, 0.673684},
                                {9, 0.297674},
                                {10, 0.2},
                                {10.01, 0}}) {
        EXPECT_NEAR(attenuation(plateau, light, row.x), row.y, 1e-6) << row.x;
    }
    EXPECT_NEAR(attenuation({}, light, 5), (1 - 0.0625) / 25, 1e-7);
    EXPECT_FLOAT_EQ(attenuation(plateau, {}, 4), 0.0625F);
    EXPECT_NEAR(attenuation({.curve = FalloffCurve::PlateauSmooth}, light, 8), 0.457143 * 0.9375 * 0.9375, 1e-6);
    EXPECT_NEAR(attenuation({.curve = FalloffCurve::Plateau, .gamma = 2, .absoluteGamma = true}, light, 10), 0.5, 1e-6);
    EXPECT_NEAR(attenuation({.curve = FalloffCurve::Plateau, .gamma = 9, .absoluteGamma = true}, light, 10), 0.8, 1e-6);
}

TEST(Falloff, NamesTheValidRange) {
    EXPECT_THAT([] { validate(Falloff{.gamma = 0.9F}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("at most beta (0.8)")));
    EXPECT_THROW(validate(Falloff{.alpha = NAN}), InputError);
    EXPECT_THROW(validate(Falloff{.beta = 1.1F}), InputError);
    EXPECT_NO_THROW(validate(Falloff{.gamma = 5, .absoluteGamma = true}));
}

TEST(ToneMap, KeepsMidTonesAndSurvivesAnyValue) {
    Image image(4, 1);
    image.pixels = {{0.27F, 0.12F, 0.07F, 0}, {0.52F, 0.52F, 0.52F, 0}, glm::vec4(INFINITY), {NAN, -1, 0, 0}};
    const Image8 picture = toneMap(image, 1.0F);
    EXPECT_EQ(picture.at(0, 0), glm::u8vec4(188, 124, 89, 255));   // sRGB of 0.5, 0.2, 0.1
    EXPECT_EQ(picture.at(1, 0), glm::u8vec4(241, 241, 241, 255));  // 1 is compressed to 0.88
    EXPECT_EQ(picture.at(2, 0), glm::u8vec4(255));
    EXPECT_EQ(picture.at(3, 0), glm::u8vec4(0, 0, 0, 255));
}

Scene floorOf(const Material& material, float halfSize = 4) {
    Scene scene;
    addObject(scene, shapes::quad({0, 0, 0}, {halfSize, 0, 0}, {0, 0, -halfSize}), material);
    return scene;
}

float exposureOf(Scene scene) {
    settleAutomaticSky(scene);
    return automaticExposure(scene);
}

TEST(Exposure, BringsALitFloorIntoRangeUnderAnyLight) {
    for (const float intensity : {0.001F, 8.0F, 50000.0F}) {
        for (const FalloffCurve curve : {FalloffCurve::Gltf, FalloffCurve::Plateau}) {
            for (const float halfSize : {4.0F, 4000.0F}) {
                Scene scene = floorOf({}, halfSize);
                scene.falloff.curve = curve;
                addLight(scene, {.intensity = intensity, .range = 6.0F}, {.transform = {{0, 2, 0}}});
                const float beneath = intensity * attenuation(scene.falloff, scene.lights[0], 2) / pi;
                settleAutomaticSky(scene);
                EXPECT_NEAR(std::log2(beneath) + automaticExposure(scene), 0.5, 1.0) << intensity << " " << halfSize;
                EXPECT_NEAR(std::get<UniformSky>(scene.sky).radiance.g / beneath, 0.06, 0.04);
            }
        }
    }
}

TEST(Exposure, SuitsASceneThatGrowsFromNothing) {
    Scene still = floorOf({});
    addLight(still, {.intensity = 5000.0F}, {.transform = {{0, 2, 0}}});
    Scene growing = still;
    growing.animations = {
        {.channels = {
             {.property = AnimatedProperty::Scale, .times = {0, 1, 4}, .values = {0, 0, 0, 1, 1, 1, 1, 1, 1}}}}};
    EXPECT_NEAR(exposureOf(growing), exposureOf(still), 1e-3);
}

TEST(Exposure, LightsThatReachNothingGiveOneDimSkyWhateverTheirRange) {
    const auto skyFor = [](float range, double height) {
        Scene scene = floorOf({});
        addLight(scene, {.intensity = 32.0F, .range = range}, {.transform = {{0, height, 0}}});
        settleAutomaticSky(scene);
        EXPECT_TRUE(std::isfinite(automaticExposure(scene)));
        return std::get<UniformSky>(scene.sky).radiance.g;
    };
    constexpr float atHalfTheDiagonal = 32.0F / (4 * 4 + 4 * 4);
    for (const float range : {1.9F, 1e-3F, 1e-30F, 1e-45F}) {
        EXPECT_NEAR(skyFor(range, 2.0), 0.08F * atHalfTheDiagonal / pi, 1e-6) << range;
    }
    EXPECT_EQ(skyFor(1e-30F, 0.0), skyFor(1e-30F, 2.0));
}

TEST(Exposure, ExtremeLightsAndFalloffsLeaveAValidScene) {
    constexpr float tiny = std::numeric_limits<float>::denorm_min();
    for (const Falloff falloff : {Falloff{},
                                  {FalloffCurve::Plateau, tiny, tiny, tiny},
                                  {FalloffCurve::PlateauSmooth, 0.5F, 1.0F, tiny, true}}) {
        for (const float intensity : {0.0F, tiny, 1e15F}) {
            for (const float range : {tiny, 1e-5F, 3.0F, 1e15F}) {
                Scene scene = floorOf({});
                scene.falloff = falloff;
                addLight(scene, {.intensity = intensity, .range = range}, {.transform = {{0, 1e-6, 0}}});
                scatterLights(scene, 2);
                settleAutomaticSky(scene);
                EXPECT_NO_THROW(validate(scene)) << intensity << " cd, " << range << " m";
                EXPECT_TRUE(std::isnormal(std::exp2(automaticExposure(scene))))
                    << intensity << " cd, " << range << " m";
            }
        }
    }
}

TEST(Framing, LeavesOutWhatIsScaledToNothing) {
    Scene scene = floorOf({}, 4.0F);
    scene.nodes.push_back({.transform = {.translation = {900, 0, 0}, .scale = glm::dvec3(0)}, .mesh = 0});
    EXPECT_EQ(worldBounds(Pose(scene)).max.x, 4.0);
}

TEST(Exposure, SuitsScenesWithoutLights) {
    Scene daylit = floorOf({});
    settleAutomaticSky(daylit);
    EXPECT_EQ(daylit.lights.at(0).type, LightType::Directional);
    EXPECT_NEAR(automaticExposure(daylit), 0, 0.4);
    EXPECT_EQ(exposureOf(floorOf({.unlit = true})), 0);

    Scene skylit = floorOf({});
    skylit.sky = PanoramaSky{Image(64, 32, glm::vec4(16))};
    EXPECT_NEAR(exposureOf(skylit), -4, 0.3);
    skylit.sky = UniformSky{};
    EXPECT_EQ(exposureOf(skylit), 0);
    skylit.materials[0].emission = {0, 0.125F, 0};
    EXPECT_NEAR(exposureOf(skylit), 3, 1e-4);
    EXPECT_NEAR(exposureOf(floorOf({.emission = glm::vec3(256)})), -8, 1e-4);
}

/// The largest difference between a map's red channel and what each texel's direction should give.
template <typename Expected>
float worstError(const CubeSky& cube, float scale, const Expected& expected) {
    const uint32_t size = cube.faces[0].width;
    float worst = 0.0F;
    for (uint32_t face = 0; face < cubeFaceCount; ++face) {
        for (uint32_t texel = 0; texel < size * size; ++texel) {
            const glm::vec2 uv = (glm::vec2(texel % size, texel / size) + 0.5F) / static_cast<float>(size);
            const float error = std::abs(cube.faces[face].pixels[texel].r * scale - expected(cubeDirection(face, uv)));
            if (!(error <= worst)) worst = error;
        }
    }
    return worst;
}

TEST(SkyMaps, AUniformSkyIsOneExactTexel) {
    const SkyMaps maps = buildSkyMaps(UniformSky{{1e6F, 5e5F, 0}});
    EXPECT_EQ(maps.specular.at(0).faces[3].pixels.at(0), glm::vec4(1, 0.5F, 0, 1));
    EXPECT_EQ(maps.scale, 1e6F);
    EXPECT_EQ(buildSkyMaps(UniformSky{}).irradiance.faces[0].pixels.at(0), glm::vec4(0, 0, 0, 1));
}

TEST(SkyMaps, FacesAndPanoramasPointWhereDocumented) {
    EXPECT_TRUE(near(cubeDirection(0, {0, 0}), glm::normalize(glm::dvec3(1, 1, 1))));
    EXPECT_TRUE(near(cubeDirection(2, {0, 0}), glm::normalize(glm::dvec3(-1, 1, -1))));
    EXPECT_TRUE(near(cubeDirection(5, {1, 0}), glm::normalize(glm::dvec3(-1, 1, -1))));
    EXPECT_TRUE(near(panoramaDirection({0.5F, 0.5F}), {0, 0, -1}));
    EXPECT_TRUE(near(panoramaDirection({0.75F, 0.5F}), {1, 0, 0}));
}

TEST(SkyMaps, ALinearSkyHasTwoThirdsOfItsSlopeAsIrradiance) {
    const glm::vec3 slope(0.48F, 0.6F, 0.64F);
    const auto radiance = [&](const glm::vec3& direction) { return 1 + glm::dot(direction, slope); };
    const SkyMaps maps = buildSkyMaps(
        paintCube(100, [&](uint32_t face, glm::vec2 uv) { return glm::vec3(radiance(cubeDirection(face, uv))); }));
    EXPECT_EQ(maps.background.back().faces[0].width, 1);
    EXPECT_LT(worstError(maps.background[0], maps.scale, radiance), 0.01);
    EXPECT_LT(worstError(maps.specular[1], maps.scale, radiance), 0.04);
    const auto irradiance = [&](const glm::vec3& normal) { return radiance(normal * 2.0F / 3.0F); };
    EXPECT_LT(worstError(maps.irradiance, maps.scale, irradiance), 0.01);
    EXPECT_LT(worstError(maps.specular.back(), maps.scale, irradiance), 0.01);
}

TEST(SkyMaps, ASunOfOnePixelBlursIntoSmoothLobesAcrossFaceEdges) {
    Image panorama(512, 256);
    panorama.at(319, 78) = glm::vec4(1e8F);  // at a corner of the cube
    panorama.at(5, 200) = {NAN, -1, 0, 0};
    const glm::vec2 uv(319.5F / 512, 78.5F / 256);
    const glm::vec3 sun = panoramaDirection(uv);
    const float power = 1e8F * std::sin(pi * uv.y) * 2 * pi * pi / (512 * 256);
    const SkyMaps maps = buildSkyMaps(PanoramaSky{panorama});
    EXPECT_LE(worstError(maps.background[0], 1, [](const glm::vec3&) { return 0.0F; }), 60000);

    for (size_t level = 2; level < maps.specular.size(); ++level) {
        const float alphaSquared = std::pow(static_cast<float>(level) / 5, 4.0F);
        const auto lobe = [&](float cosine) {
            return std::max(cosine, 0.0F) / std::pow(1 + (alphaSquared - 1) * (1 + cosine) / 2, 2.0F);
        };
        float integral = 0.0F;
        for (int step = 0; step < 1000; ++step)
            integral += lobe((static_cast<float>(step) + 0.5F) / 1000) * 2 * pi / 1000;
        const auto expected = [&](const glm::vec3& direction) { return lobe(glm::dot(direction, sun)) / lobe(1); };
        EXPECT_LT(worstError(maps.specular[level], maps.scale * integral / (power * lobe(1)), expected), 0.04) << level;
    }
}

}  // namespace
}  // namespace raygauge::test
