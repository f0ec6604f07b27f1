#include "pack/frame_data.hpp"

#include <algorithm>
#include <bit>
#include <glm/matrix.hpp>

#include "options/signals.hpp"
#include "scene/plateau.hpp"

namespace raygauge {
namespace {

void setCamera(shader::Frame& frame, const SceneState& state, const View& view, const glm::dvec2& offset) {
    const glm::dmat4 worldFromView = recentred(view.worldFromCamera, state.geometry().origin);
    const glm::dmat4 viewFromWorld = glm::inverse(worldFromView);
    const auto* perspective = std::get_if<Perspective>(&view.camera.projection);
    const double halfHeight = perspective != nullptr ? std::tan(0.5 * perspective->verticalFov)
                                                     : std::get<Orthographic>(view.camera.projection).halfHeight;
    const glm::dvec2 size(frame.size);
    const double pixel = 2.0 * halfHeight / size.y;

    double nearPlane = view.camera.nearPlane;
    glm::dmat4 clipFromView;
    if (perspective != nullptr) {
        nearPlane = std::max(nearPlane, 1e-7 * state.bounds().diagonal());
        clipFromView = perspectiveClipFromView(0.5 * pixel * size, nearPlane);
    } else {
        const double farthest = -state.bounds().transformed(glm::mat4(viewFromWorld)).min.z;
        const double farPlane = std::max(farthest, nearPlane) + state.bounds().diagonal();
        clipFromView = orthographicClipFromView(0.5 * pixel * size, nearPlane, farPlane);
    }
    glm::dmat4 shift(1.0);
    shift[3] = glm::dvec4(-2.0 * offset / size, 0.0, 1.0);

    frame.clipFromWorld = glm::mat4(shift * clipFromView * viewFromWorld);
    frame.eye = glm::vec3(worldFromView[3]);
    frame.right = glm::vec3(worldFromView[0] * pixel);
    frame.down = glm::vec3(worldFromView[1] * -pixel);
    frame.forward = glm::vec3(-worldFromView[2]);
    frame.nearPlane = static_cast<float>(nearPlane);
    frame.orthographic = perspective == nullptr ? 1U : 0U;
    frame.firstPixel = glm::vec2(0.5 + offset - 0.5 * size);
}

uint32_t materialFeatures(const Material& material, const Settings& settings) {
    const bool masked = material.alphaMode == AlphaMode::Mask;
    const bool exact = settings.alphaTest == AlphaTest::Exact;
    uint32_t features = 0;
    if (masked && settings.alphaTest != AlphaTest::Off) features |= shader::featurePrimaryCutOuts;
    if (masked && exact) features |= shader::featureCutOuts;
    if (dimsShadows(material) && exact) features |= shader::featureDimming;
    if (material.alphaMode == AlphaMode::Blend) features |= shader::featureBlend;
    if (material.transmission > 0.0F) features |= shader::featureTransmission;
    if (canMirror(material, settings)) features |= shader::featureMirrors;
    return features;
}

uint32_t sceneFeatures(const SceneState& state, const Settings& settings) {
    static_assert(static_cast<uint32_t>(DebugView::CubeFaces) == shader::debugCubeFaces);
    const PackedScene& packed = state.packed();
    uint32_t features = static_cast<uint32_t>(settings.debugView) << shader::debugViewShift;
    for (const shader::Material& material : packed.materials.materials)
        features |= material.flags & shader::flagsOfTextures;
    for (const Material& material : packed.scene.materials) features |= materialFeatures(material, settings);
    if (state.instances().size() > 1) features |= shader::featureInstances;
    if (state.levelsOfDetail() != nullptr) features |= shader::featureLevelsOfDetail;
    if (!packed.geometry.extras.empty()) features |= shader::featureVertexExtras;
    if (settings.lightCulling != LightCulling::None) features |= shader::featureRangeCulling;
    if (state.lights().anyOfType(LightType::Spot)) features |= shader::featureSpotLights;
    if (state.lights().anyOfType(LightType::Directional)) features |= shader::featureDirectionalLights;
    return features;
}

bool hasSmallFloatFilm(const Settings& settings) {
    return settings.film.value_or(FilmFormat::Rgba32F) != FilmFormat::Rgba32F;
}

uint32_t techniqueFeatures(const Choices& choices, const Settings& settings) {
    const bool packed = choices.firstHit == FirstHit::Deferred && settings.gbuffer == GBuffer::Packed;
    return (choices.tracesRays() ? shader::featureRays : 0U) | (packed ? shader::featurePackedGBuffer : 0U) |
           (hasSmallFloatFilm(settings) ? shader::featureSmallFloatFilm : 0U);
}

bool canBeAsSmoothAs(const Material& material, float roughness) {
    const bool reflects = !material.unlit && (material.metallic > 0.0F || material.specular > 0.0F);
    return reflects && (material.roughness <= roughness || material.metallicRoughnessTexture);
}

void setEffects(ShaderConstants& constants, const Scene& scene, const Choices& choices, const Settings& settings) {
    static_assert(static_cast<uint32_t>(ShadowFilter::Pcss) == shader::shadowFilterPcss &&
                  static_cast<uint32_t>(Occlusion::Rays) == shader::occlusionRays &&
                  static_cast<uint32_t>(Effect::Occlusion) == shader::effectOcclusion);
    uint32_t& features = constants[shader::constantFeatures];
    if (isGlossy(choices, settings) && hasGlossyMaterial(scene, settings)) features |= shader::featureGloss;
    const bool reflects = (features & (shader::featureMirrors | shader::featureGloss)) != 0;
    const uint32_t present = reflects ? ~0U : ~bitOf(Effect::Reflections);
    const Signals signals = signalsOf(choices, settings);
    constants[shader::constantSplitSignals] = signals.split & present;
    constants[shader::constantFilteredSignals] = signals.filtered & present;
    if ((signals.split & present) != 0 && settings.rayRate != RayRate::Full) features |= shader::featureSparseRays;
    if ((signals.filtered & present) != 0 && settings.denoise == Denoise::Temporal) features |= shader::featureHistory;
    constants[shader::constantShadowFilter] = static_cast<uint32_t>(settings.shadowFilter);
    constants[shader::constantShadowSamples] = choices.shadows == Shadows::Rays ? settings.shadowSamples : 0;
    constants[shader::constantHalfPrecision] = settings.precision == Precision::Half ? 1 : 0;
    constants[shader::constantOcclusion] = static_cast<uint32_t>(choices.occlusion);
}

}  // namespace

glm::dmat4 perspectiveClipFromView(const glm::dvec2& slope, double nearPlane) {
    return {{1.0 / slope.x, 0, 0, 0}, {0, -1.0 / slope.y, 0, 0}, {0, 0, 0, -1.0}, {0, 0, nearPlane, 0}};
}

glm::dmat4 orthographicClipFromView(const glm::dvec2& halfSize, double nearPlane, double farPlane) {
    const double depth = farPlane - nearPlane;
    return {
        {1.0 / halfSize.x, 0, 0, 0}, {0, -1.0 / halfSize.y, 0, 0}, {0, 0, 1.0 / depth, 0}, {0, 0, farPlane / depth, 1}};
}

// The R2 sequence, shifted so that any number of samples is centred on the pixel.
glm::dvec2 sampleOffset(uint32_t sample, uint32_t samples) {
    constexpr glm::dvec2 step(0.7548776662466927, 0.5698402909980532);
    return glm::fract(0.5 + (sample - 0.5 * (samples - 1)) * step) - 0.5;
}

shader::Frame frameData(const SceneState& state, const Settings& settings, const View& view, uint32_t sample,
                        const FrameOptions& options) {
    static_assert(static_cast<uint32_t>(FalloffCurve::Gltf) == shader::falloffGltf &&
                  static_cast<uint32_t>(FalloffCurve::PlateauSmooth) == shader::falloffPlateauSmooth);
    static_assert(1U << static_cast<uint32_t>(Effect::Occlusion) == shader::softOcclusion);
    constexpr float longestRay = 1e30F;  // the tracers take no infinity
    const LightSet& lights = state.lights();
    shader::Frame frame{
        .skyScale = state.packed().sky.scale,
        .size = {settings.width, settings.height},
        .falloff = static_cast<uint32_t>(lights.falloff().curve),
        .plateauAlpha = lights.falloff().alpha,
        .plateauInverseBeta = inverseBeta(lights.falloff()),
        .mirrorRoughness = settings.mirrorRoughness,
        .bounces = settings.bounces,
        .lightGridCount = static_cast<uint32_t>(lights.grids().size()),
        .sampleIndex = settings.soft ? options.soft.kept * settings.samples + sample : sample,
        .sampleWidth = options.sampleWidth,
        .glossyRoughness = settings.glossyRoughness,
        .exposure = std::exp2(std::round(state.packed().exposure)),
        .lodError = settings.lodError,
        .filmScale = filmScale(state.packed(), settings),
        .softIndex = options.soft.index * settings.samples + sample,
        .softSequence = options.soft.sequence,
        .softEffects = options.soft.only ? 1U << static_cast<uint32_t>(*options.soft.only) : ~0U,
        .occlusionRadius = std::min(state.packed().scene.softness.occlusionRadius, longestRay),
    };
    std::ranges::copy(lights.grids(), std::begin(frame.lightGrids));
    setCamera(frame, state, view, options.sampleOffset + sampleOffset(sample, settings.samples));
    return frame;
}

// The two traced at half rate lie on a diagonal, and so do those of two frames in a row at quarter rate.
void setNoiseIndex(shader::Frame& frame, RayRate rate, uint32_t index) {
    constexpr std::array<std::array<uint32_t, 4>, 3> patterns{
        {{0b1111, 0b1111, 0b1111, 0b1111}, {0b1001, 0b0110, 0b1001, 0b0110}, {0b0001, 0b1000, 0b0010, 0b0100}}};
    frame.tracedPixels = patterns.at(static_cast<size_t>(rate))[index % 4];
    // Every fourth number of the sequence hardly varies, so each pixel takes a run of its own.
    constexpr uint32_t betweenRuns = 10;
    const uint32_t period = 4 / std::popcount(frame.tracedPixels);
    frame.noiseIndex = index / period + index % period * betweenRuns;
}

float filmScale(const PackedScene& packed, const Settings& settings) {
    const bool exposes = hasSmallFloatFilm(settings) && settings.debugView == DebugView::None;
    return exposes ? std::exp2(std::round(packed.exposure)) : 1.0F;
}

ShaderConstants shaderConstants(const SceneState& state, const Choices& choices, const Settings& settings) {
    static_assert(static_cast<uint32_t>(FirstHit::Deferred) == shader::firstHitDeferred &&
                  static_cast<uint32_t>(Shadows::Off) == shader::shadowsOff &&
                  static_cast<uint32_t>(Reflections::Screen) == shader::reflectionsScreen);
    ShaderConstants constants{};
    constants[shader::constantFeatures] = sceneFeatures(state, settings) | techniqueFeatures(choices, settings);
    constants[shader::constantLightBudget] = settings.lightBudget.value_or(0);
    constants[shader::constantMeshStack] = constants[shader::constantInstanceStack] = 1;  // an array cannot be empty
    constants[shader::constantFirstHit] = static_cast<uint32_t>(choices.firstHit);
    constants[shader::constantShadows] = static_cast<uint32_t>(choices.shadows);
    constants[shader::constantReflections] =
        static_cast<uint32_t>(settings.bounces == 0 ? Reflections::SkyOnly : choices.reflections);
    setEffects(constants, state.packed().scene, choices, settings);
    return constants;
}

bool canMirror(const Material& material, const Settings& settings) {
    return canBeAsSmoothAs(material, settings.mirrorRoughness);
}

bool hasGlossyMaterial(const Scene& scene, const Settings& settings) {
    const auto isGlossy = [&](const Material& material) {
        return material.roughness > 0.0F && canBeAsSmoothAs(material, settings.glossyRoughness);
    };
    return settings.glossyRoughness > 0.0F && settings.bounces > 0 && std::ranges::any_of(scene.materials, isGlossy);
}

}  // namespace raygauge
