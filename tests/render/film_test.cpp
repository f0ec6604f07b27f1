#include "tests/panel_world/panel_world.hpp"
#include "tests/support/technique_test.hpp"

namespace raygauge::test {
namespace {

constexpr Technique forward{Method::CubeMap, Backend::Vulkan};

Settings withFilm(FilmFormat film) {
    Settings settings = testSettings;
    settings.film = film;
    return settings;
}

TEST(Film, SmallFloatsHoldTheTrueRadianceOfAFloodlight) {
    // Under the lamp the floor returns 1.6 million, and a half float ends at 65,504.
    const PanelWorld world{.panels = {{.albedo = {1, 1, 1}}}, .lamps = {{{.intensity = 50'000.0F}, {0, 0.1, 0}}}};
    const View view = planView({0, 0.05, 0}, 0.3F);
    for (const FilmFormat film : {FilmFormat::Rgba16F, FilmFormat::R11G11B10F}) {
        for (const Technique technique : {byRaysAlone, forward}) {
            View close = view;
            close.camera.nearPlane = 0.01F;
            const Image image = Rig(technique, PreparedScene(world.scene()), withFilm(film)).render(close);
            EXPECT_GT(centrePixel(image).g, 1.4e6);
            EXPECT_TRUE(shows(image, close, world, toleranceOf(technique, withFilm(film)))) << name(technique);
        }
    }
}

TEST(Film, LightFarAboveTheExposureSaturatesAndStaysFinite) {
    const PanelWorld world{.panels = {{.albedo = {1, 1, 1}}}, .lamps = {{{.intensity = 1.0F}, {0, 1, 0}}}};
    Settings settings = withFilm(FilmFormat::Rgba16F);
    settings.samples = 2;
    Rig rig(byRaysAlone, PreparedScene(world.scene()), settings);
    rig.pose.setLight(0, {.intensity = 1e12F});
    const double largest = 64512 / std::exp2(std::round(rig.prepared.exposure()));
    EXPECT_EQ(centrePixel(rig.render(planView({0, 0.5, 0}, 0.3F))), glm::dvec3(largest));
}

TEST(Film, WithoutAlphaNoPixelClaimsToShowAMirror) {
    Settings settings = withFilm(FilmFormat::R11G11B10F);
    for (const uint32_t samples : {1, 2}) {
        settings.samples = samples;
        const Image image =
            Rig(byRaysAlone, PreparedScene(mirroredFloor().scene()), settings).render(mirroredFloorView());
        EXPECT_EQ(std::ranges::max(image.pixels, {}, &glm::vec4::a).a, 0.0F) << samples;
    }
}

}  // namespace
}  // namespace raygauge::test
