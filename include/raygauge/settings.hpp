#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace raygauge {

/// Which rays honour MASK cut-outs. The others take them as opaque.
enum class AlphaTest : uint8_t { Exact, Primary, Off };
/// How a shading point finds the lights in reach. All three give the same picture.
enum class LightCulling : uint8_t { None, Range, Grid };
/// When shadow maps and cube maps are redrawn.
enum class Updates : uint8_t { Changed, All };
/// Where the query and compute backends shade.
enum class Stage : uint8_t { Fragment, Compute };
/// What the deferred raster pass writes: which triangle a pixel sees, or its evaluated material.
enum class GBuffer : uint8_t { Visibility, Packed };
enum class CubeMapMode : uint8_t { Tuned, Classic };
/// How the surface that a pixel sees is found: by a ray, from a G-buffer, or by shading triangles as they are drawn.
enum class FirstHit : uint8_t { Rays, Deferred, Forward };
enum class Shadows : uint8_t { Rays, Maps, Off };
/// What mirrors and solid glass show. A probe is a cube map of the scene, drawn from the mirror's place.
enum class Reflections : uint8_t {
    Rays,
    Probes,
    SkyOnly,
    Planar,  ///< The scene is drawn again for each flat mirror in view. Probes serve the rest.
    Screen,  ///< A ray is marched over the picture's depths. Probes serve where it finds nothing.
};
/// How a shadow map is read: by one texel, by a small filter, or by one that widens as a penumbra does.
enum class ShadowFilter : uint8_t { Hard, Pcf, Pcss };
/// How a point learns how much of the sky nearby things hide.
enum class Occlusion : uint8_t { Off, Screen, Rays };
/// The share of pixels that trace shadows, reflections and occlusion. The rest are filled in from them.
enum class RayRate : uint8_t { Full, Half, Quarter };
/// What filters those three: neighbouring pixels, or earlier frames too.
enum class Denoise : uint8_t { Off, Spatial, Temporal };
/// The format of the image that radiance is drawn into. The last has no alpha, which then reads as 0.
enum class FilmFormat : uint8_t { Rgba32F, Rgba16F, R11G11B10F };

/// How a surface is held while its shadow rays are traced. Half takes fewer registers, and more arithmetic.
enum class Precision : uint8_t { Full, Half };
/// How a raster pass finds what it need not draw. All three give the same picture.
enum class Culling : uint8_t {
    Cpu,        ///< The CPU drops what lies outside the view.
    Gpu,        ///< A compute pass does, for each cluster of triangles, and also drops those too small to be seen.
    Occlusion,  ///< Shadow maps, probes and a deferred first hit in the compute stage also drop what others hide.
};
/// What an image holds in place of radiance. A count is in all three channels, and is 0 where it has no meaning.
enum class DebugView : uint8_t {
    None,
    Normals,        ///< Of the first surface, in world space, as ((n + 1) / 2)^2.
    Albedo,         ///< Its base colour.
    LightsInRange,  ///< The lights whose range holds it, whichever way it faces.
    ShadowRays,     ///< Along the pixel's whole path.
    BvhSteps,       ///< The nodes that the rays along the path visit under Backend::Compute, shadow rays aside.
    CubeFaces,      ///< Under Method::CubeMap, the faces of every cube map.
};

/// What sets the soft reference apart from the sharp one, and so what a technique's error is split by.
enum class Effect : uint8_t { Shadows, Reflections, Occlusion };
inline constexpr std::array<Effect, 3> allEffects{Effect::Shadows, Effect::Reflections, Effect::Occlusion};

/// The picture that techniques are graded against. Method::Full draws the sharp one exactly. The soft one has
/// penumbrae, glossy reflections and an occluded sky, and takes many frames to converge.
enum class ReferenceKind : uint8_t { Sharp, Soft };

/// A technique's three choices, each in place of its preset's.
struct ChoiceOverrides {
    std::optional<FirstHit> firstHit;
    std::optional<Shadows> shadows;
    std::optional<Reflections> reflections;

    bool operator==(const ChoiceOverrides&) const = default;
};

/// What stays fixed for the life of a Renderer. options.hpp names each field, and gives its range.
struct Settings {
    uint32_t width = 1920;
    uint32_t height = 1080;
    uint32_t samples = 1;          ///< In each pixel.
    uint32_t bounces = 4;          ///< The most reflections and refractions in a row; after them a ray sees the sky.
    float mirrorRoughness = 0.1F;  ///< Surfaces this smooth reflect the scene; rougher ones reflect the sky.
    AlphaTest alphaTest = AlphaTest::Exact;
    LightCulling lightCulling = LightCulling::Grid;
    std::optional<uint32_t> lightBudget;  ///< The most shadow tests at a shading point.
    Updates updates = Updates::Changed;
    std::optional<Stage> stage;  ///< None picks the one that suits the device.
    GBuffer gbuffer = GBuffer::Visibility;
    uint32_t shadowMemoryMiB = 256;  ///< The most that the atlas of all shadow maps may take.
    uint32_t probes = 8;             ///< The most cube maps; beyond that, nearby objects share.
    uint32_t probeSize = 256;        ///< Texels along a cube map's side.
    CubeMapMode cubeMapMode = CubeMapMode::Tuned;
    Reflections reflections = Reflections::Rays;  ///< For Method::Hybrid alone; `choices` reaches every preset.
    DebugView debugView = DebugView::None;
    ChoiceOverrides choices;
    std::optional<FilmFormat> film;  ///< None picks Rgba16F on a tile-based GPU, and Rgba32F on any other.
    float rangeScale = 1.0F;         ///< Multiplies every light's range. The sky and the exposure stay as they are.
    /// Each frame is one random sample of the soft reference, which FrameOptions::soft chooses. For Method::Full alone.
    bool soft = false;
    std::optional<Culling> culling;  ///< None picks the one that suits the scene and the device.
    float lodError = 0.0F;  ///< How far, in pixels or texels, a rasterized level of detail may be from its mesh.
    /// The most shadow maps that a frame redraws. The others stay as they were, so the picture then has a history.
    std::optional<uint32_t> shadowUpdates;
    ShadowFilter shadowFilter = ShadowFilter::Pcf;
    uint32_t shadowSamples = 0;    ///< Shadow rays to each light, spread over its size. 0 is one to its centre.
    float glossyRoughness = 0.0F;  ///< Surfaces up to this roughness reflect the scene, blurred.
    Occlusion occlusion = Occlusion::Off;
    RayRate rayRate = RayRate::Full;
    Denoise denoise = Denoise::Off;
    float renderScale = 1.0F;  ///< The picture is drawn at this share of its width and height, and scaled up.
    /// Confines `rayRate` and `denoise` to one effect, to tell its error from that of the others.
    std::optional<Effect> filteredEffect;
    Precision precision = Precision::Full;
    /// The most to spend on lists of what lies in each direction from a still light. They speed up hard shadow rays,
    /// leave the picture as it is, and lengthen the set-up. None gives Backend::Compute up to 256, and the others 0.
    std::optional<uint32_t> lightBufferMemoryMiB;

    bool operator==(const Settings&) const = default;
};

inline constexpr uint32_t maxImageSide = 16384;
inline constexpr uint32_t maxSamples = 4096;
inline constexpr uint32_t maxBounces = 64;
inline constexpr uint32_t maxLightBudget = 16;
inline constexpr uint32_t maxShadowMemoryMiB = 4096;
inline constexpr uint32_t maxLightBufferMemoryMiB = 4096;
inline constexpr uint32_t maxShadowUpdates = 1'000'000;
inline constexpr uint32_t maxShadowSamples = 64;
inline constexpr float minRenderScale = 0.25F;
inline constexpr float maxLodError = 64.0F;
inline constexpr uint32_t maxProbes = 64;
inline constexpr uint32_t maxProbeSize = 4096;
/// Of `probes` cube maps of `probeSize` together.
inline constexpr uint32_t maxProbeMemoryMiB = 6144;

/// Throws InputError, naming the valid range, for a value outside it.
void validate(const Settings& settings);

}  // namespace raygauge
