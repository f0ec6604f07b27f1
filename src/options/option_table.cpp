// To add an option, give Settings a field and this table a row. `tried` and `matters` tell `tune` how to search it.
#include <algorithm>

#include "options/option_row.hpp"
#include "options/signals.hpp"

namespace raygauge {
namespace {

bool always(Technique /*preset*/, const Choices& /*choices*/) {
    return true;
}

bool underHybrid(Technique preset, const Choices& /*choices*/) {
    return preset.method == Method::Hybrid;
}

bool withBounces(Technique /*preset*/, const Choices& choices) {
    return choices.reflections != Reflections::SkyOnly ||
           (choices.tracesRays() && choices.firstHit != FirstHit::Forward);
}

bool withChoiceOfStage(Technique preset, const Choices& choices) {
    return choices.firstHit != FirstHit::Forward && (preset.backend != Backend::Pipeline || !choices.tracesRays());
}

bool withGBuffer(Technique /*preset*/, const Choices& choices) {
    return choices.firstHit == FirstHit::Deferred;
}

bool withProbes(Technique /*preset*/, const Choices& choices) {
    return choices.usesProbes();
}

/// Probes are rasterized, so they take their shadows from maps even where the camera traces its own.
bool withShadowMaps(Technique preset, const Choices& choices) {
    return choices.shadows == Shadows::Maps || (withProbes(preset, choices) && choices.shadows != Shadows::Off);
}

bool withAnyMaps(Technique preset, const Choices& choices) {
    return withShadowMaps(preset, choices) || withProbes(preset, choices);
}

/// OpenGL keeps to the options that it has always had.
template <bool (*Reaches)(Technique, const Choices&)>
bool onVulkan(Technique preset, const Choices& choices) {
    return preset.backend != Backend::OpenGl && Reaches(preset, choices);
}

bool withRaster(Technique /*preset*/, const Choices& choices) {
    return choices.rasterizes();
}

bool withShadowRays(Technique /*preset*/, const Choices& choices) {
    return choices.shadows == Shadows::Rays;
}

bool withSceneInMirrors(Technique /*preset*/, const Choices& choices) {
    return choices.reflections != Reflections::SkyOnly;
}

bool withRaysOrGBuffer(Technique preset, const Choices& choices) {
    return preset.method != Method::CubeMap || choices.firstHit != FirstHit::Forward;
}

/// Filters need to know each pixel's surface, which a forward pass does not keep.
bool withSurfaces(Technique /*preset*/, const Choices& choices) {
    return choices.firstHit != FirstHit::Forward;
}

bool tracesSomething(const Choices& choices, const Settings& settings) {
    Settings sparse = settings;
    sparse.rayRate = RayRate::Half;
    return signalsOf(choices, sparse).split != 0;
}

bool hasNoiseOrGaps(const Choices& choices, const Settings& settings) {
    Settings denoised = settings;
    if (settings.denoise == Denoise::Off) denoised.denoise = Denoise::Temporal;
    return signalsOf(choices, denoised).filtered != 0;
}

/// A probe's texels are too coarse to show a penumbra, so probes never use PCSS.
bool hasMapsToFilter(const Choices& choices, const Settings& settings) {
    return choices.shadows == Shadows::Maps || settings.shadowFilter != ShadowFilter::Pcss;
}

bool hasHardShadows(const Choices& /*choices*/, const Settings& settings) {
    return settings.shadowSamples == 0;
}

bool hasMirrors(const SceneTraits& scene, const Settings& settings) {
    return scene.seeThrough || scene.leastRoughness <= std::max(settings.mirrorRoughness, settings.glossyRoughness);
}

bool hasGloss(const SceneTraits& scene, const Settings& settings) {
    return scene.leastRoughness <= settings.glossyRoughness;
}

bool hasLights(const SceneTraits& scene, const Settings& /*settings*/) {
    return scene.lights > 0;
}

bool hasMotion(const SceneTraits& scene, const Settings& /*settings*/) {
    return scene.moves;
}

bool hasManyTriangles(const SceneTraits& scene, const Settings& /*settings*/) {
    return scene.triangles >= 50'000;
}

bool hasCutOuts(const SceneTraits& scene, const Settings& /*settings*/) {
    return scene.cutOuts;
}

bool hasRangedLights(const SceneTraits& scene, const Settings& /*settings*/) {
    return scene.rangedLights > 0;
}

bool hasLightsOverBudget(const SceneTraits& scene, const Settings& settings) {
    return scene.lights > settings.lightBudget.value_or(0);
}

std::vector<OptionRow> allRows() {
    return {
        row(&ChoiceOverrides::firstHit, {.name = "first-hit",
                                         .help = "How the surface that a pixel sees is found",
                                         .unsetWord = "preset",
                                         .given = Given::AsOverride,
                                         .reaches = always}),
        row(&ChoiceOverrides::shadows, {.name = "shadows",
                                        .help = "How a point learns which lights it sees",
                                        .unsetWord = "preset",
                                        .given = Given::AsOverride,
                                        .effect = Effect::Shadows,
                                        .reaches = always}),
        row(&ChoiceOverrides::reflections, {.name = "reflections",
                                            .help = "What mirrors and solid glass show",
                                            .unsetWord = "preset",
                                            .given = Given::AsOverride,
                                            .effect = Effect::Reflections,
                                            .reaches = always,
                                            .matters = hasMirrors,
                                            .idleValue = "sky"}),
        row(&Settings::samples, {.name = "samples",
                                 .help = "Samples a pixel",
                                 .values = CountValues{1, maxSamples},
                                 .placeholder = "N",
                                 .kind = OptionKind::View,
                                 .given = Given::AsFlag,
                                 .reaches = always}),
        row(&Settings::bounces, {.name = "bounces",
                                 .help = "The most reflections and refractions in a row",
                                 .values = CountValues{0, maxBounces},
                                 .placeholder = "N",
                                 .raisesReference = true,
                                 .effect = Effect::Reflections,
                                 .reaches = withBounces,
                                 .tried = "0,1,2",
                                 .matters = hasMirrors}),
        row(&Settings::mirrorRoughness, {.name = "mirror-roughness",
                                         .help = "Surfaces this smooth reflect the scene",
                                         .values = NumberValues{0.0, 1.0},
                                         .placeholder = "R",
                                         .raisesReference = true,
                                         .effect = Effect::Reflections,
                                         .reaches = always,
                                         .tried = "0.2,0.3",
                                         .matters = hasMirrors}),
        row(&Settings::alphaTest, {.name = "alpha-test",
                                   .help = "Which rays honour cut-outs",
                                   .effect = Effect::Shadows,
                                   .reaches = always,
                                   .matters = hasCutOuts}),
        row(&Settings::lightCulling, {.name = "light-culling",
                                      .help = "How the lights in reach are found",
                                      .reaches = always,
                                      .tried = "range",
                                      .matters = hasRangedLights}),
        row(&Settings::lightBudget, {.name = "light-budget",
                                     .help = "The most shadow tests at a point",
                                     .values = CountValues{1, maxLightBudget},
                                     .unsetWord = "none",
                                     .placeholder = "N",
                                     .effect = Effect::Shadows,
                                     .reaches = always,
                                     .tried = "1,2,4,8",
                                     .matters = hasLightsOverBudget}),
        // The flag of this name edits the scene, so it is not a row.
        row(&Settings::rangeScale, {.name = "range-scale",
                                    .help = "Multiply every light's range",
                                    .values = NumberValues{1e-6, 1e6},
                                    .placeholder = "FACTOR",
                                    .given = Given::AsOverride,
                                    .reaches = always,
                                    .tried = "0.5,0.7,0.85",
                                    .matters = hasRangedLights}),
        row(&Settings::updates, {.name = "updates",
                                 .help = "When shadow maps and cube maps are redrawn",
                                 .reaches = withAnyMaps,
                                 .tried = "changed"}),
        row(&Settings::stage, {.name = "stage",
                               .help = "The kind of shader that shades the first hits",
                               .unsetWord = "auto",
                               .reaches = withChoiceOfStage}),
        row(&Settings::gbuffer,
            {.name = "gbuffer", .help = "What the deferred raster pass writes", .reaches = withGBuffer}),
        row(&Settings::shadowMemoryMiB, {.name = "shadow-memory",
                                         .help = "The shadow atlas's size",
                                         .values = CountValues{1, maxShadowMemoryMiB},
                                         .placeholder = "MIB",
                                         .effect = Effect::Shadows,
                                         .reaches = withShadowMaps,
                                         .tried = "4,16,64"}),
        row(&Settings::probes, {.name = "probes",
                                .help = "The most cube maps",
                                .values = CountValues{1, maxProbes},
                                .placeholder = "N",
                                .effect = Effect::Reflections,
                                .reaches = withProbes,
                                .tried = "1,3,16"}),
        row(&Settings::probeSize, {.name = "probe-size",
                                   .help = "A cube map's side",
                                   .values = CountValues{1, maxProbeSize},
                                   .placeholder = "TEXELS",
                                   .effect = Effect::Reflections,
                                   .reaches = withProbes,
                                   .tried = "64,128,512"}),
        row(&Settings::cubeMapMode, {.name = "cubemap-mode",
                                     .help = "How cube maps are drawn",
                                     .effect = Effect::Reflections,
                                     .reaches = withProbes,
                                     .tried = "tuned"}),
        row(&Settings::reflections, {.name = "reflections",
                                     .help = "What mirrors show under hybrid",
                                     .given = Given::AsFlag,
                                     .reaches = underHybrid}),
        row(&Settings::film, {.name = "film",
                              .help = "The format that radiance is drawn into",
                              .unsetWord = "auto",
                              .reaches = onVulkan<always>}),
        row(&Settings::culling, {.name = "culling",
                                 .help = "How raster passes find what they need not draw",
                                 .unsetWord = "auto",
                                 .reaches = onVulkan<withRaster>,
                                 .tried = "cpu,gpu",
                                 .matters = hasManyTriangles}),
        row(&Settings::lodError, {.name = "lod-error",
                                  .help = "How far a rasterized level of detail may be from its mesh",
                                  .values = NumberValues{0.0, maxLodError},
                                  .placeholder = "PIXELS",
                                  .reaches = onVulkan<withRaster>,
                                  .tried = "0.5,1,2",
                                  .matters = hasManyTriangles}),
        row(&Settings::shadowUpdates, {.name = "shadow-updates",
                                       .help = "The most shadow maps that a frame redraws",
                                       .values = CountValues{1, maxShadowUpdates},
                                       .unsetWord = "all",
                                       .placeholder = "N",
                                       .effect = Effect::Shadows,
                                       .reaches = onVulkan<withShadowMaps>,
                                       .tried = "8,32",
                                       .matters = hasMotion}),
        row(&Settings::shadowFilter, {.name = "shadow-filter",
                                      .help = "How a shadow map is read",
                                      .effect = Effect::Shadows,
                                      .reaches = onVulkan<withShadowMaps>,
                                      .matters = hasLights,
                                      .hasWork = hasMapsToFilter}),
        row(&Settings::shadowSamples, {.name = "shadow-samples",
                                       .help = "Shadow rays spread over each light; 0 is one to its centre",
                                       .values = CountValues{0, maxShadowSamples},
                                       .placeholder = "N",
                                       .effect = Effect::Shadows,
                                       .reaches = withShadowRays,
                                       .tried = "1,2,4",
                                       .matters = hasLights}),
        row(&Settings::precision, {.name = "precision",
                                   .help = "How a surface is held while its shadow rays are traced",
                                   .reaches = withShadowRays,
                                   .matters = hasLights,
                                   .hasWork = hasHardShadows}),
        row(&Settings::lightBufferMemoryMiB, {.name = "light-buffer-memory",
                                              .help = "The most for lists of what shadows each still light; 0 is none",
                                              .values = CountValues{0, maxLightBufferMemoryMiB},
                                              .unsetWord = "auto",
                                              .placeholder = "MIB",
                                              .reaches = withShadowRays,
                                              .tried = "0,256",
                                              .matters = hasLights,
                                              .hasWork = hasHardShadows}),
        row(&Settings::glossyRoughness, {.name = "glossy-roughness",
                                         .help = "Surfaces up to this roughness reflect the scene, blurred",
                                         .values = NumberValues{0.0, 1.0},
                                         .placeholder = "R",
                                         .effect = Effect::Reflections,
                                         .reaches = onVulkan<withSceneInMirrors>,
                                         .tried = "0.3,0.6,1",
                                         .matters = hasGloss}),
        row(&Settings::occlusion, {.name = "occlusion",
                                   .help = "How the sky's light is occluded",
                                   .effect = Effect::Occlusion,
                                   .reaches = withRaysOrGBuffer}),
        row(&Settings::rayRate, {.name = "ray-rate",
                                 .help = "The share of pixels that trace shadows, reflections and occlusion",
                                 .reaches = withSurfaces,
                                 .hasWork = tracesSomething,
                                 .filtersEffects = true}),
        row(&Settings::denoise, {.name = "denoise",
                                 .help = "What filters sampled shadows, reflections and occlusion",
                                 .reaches = withSurfaces,
                                 .hasWork = hasNoiseOrGaps,
                                 .filtersEffects = true}),
        row(&Settings::renderScale, {.name = "render-scale",
                                     .help = "Draw at this share of the size, and scale up",
                                     .values = NumberValues{minRenderScale, 1.0},
                                     .placeholder = "S",
                                     .reaches = onVulkan<always>,
                                     .tried = "0.5,0.67,0.8"}),
    };
}

std::vector<OptionRow> rowsExcept(Given given) {
    std::vector<OptionRow> rows = allRows();
    std::erase_if(rows, [&](const OptionRow& option) { return option.given == given; });
    return rows;
}

}  // namespace

std::span<const OptionRow> flagOptions() {
    static const std::vector<OptionRow> rows = rowsExcept(Given::AsOverride);
    return rows;
}

std::span<const OptionRow> overrideOptions() {
    static const std::vector<OptionRow> rows = rowsExcept(Given::AsFlag);
    return rows;
}

}  // namespace raygauge
