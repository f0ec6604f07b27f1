#include "render/forward/forward_pipelines.hpp"

#include <fmt/core.h>

#include "render/embedded_shaders.hpp"
#include "render/film.hpp"

namespace raygauge {
namespace {

void requireBlendableFilm(const RenderContext& context) {
    const FilmFormat film = *context.recipe.settings.film;
    const bool blends = context.device.supports(filmFormat(film), vk::FormatFeatureFlagBits::eColorAttachmentBlend) &&
                        (film != FilmFormat::Rgba32F || context.device.capabilities().floatBlending);
    if (!blends)
        throw UnsupportedError("the device cannot blend BLEND and thin glass into this film; try film=rgba16f");
}

// Without a second output, alpha alone says how much of the background is kept, and tinted glass keeps a different
// share of each channel. Channels do not mix, so a pass for each gives the same colours. The target's alpha stays.
std::vector<vk::ColorComponentFlags> singleSourcePasses(const PackedScene& packed) {
    using enum vk::ColorComponentFlagBits;
    if (hasTintedGlass(packed)) return {eR, eG, eB};
    return {eR | eG | eB};
}

gpu::GraphicsState stateOf(const LayerStyle& style, ForwardTarget target, const gpu::RenderPass& pass) {
    gpu::GraphicsState state{.vertex = embeddedShader(vertexShaderName(style, target)),
                             .pass = &pass,
                             .depthTest = style.passesEqualDepth ? gpu::DepthTest::Equal : gpu::DepthTest::Nearer,
                             .writesDepth = style.writesDepth,
                             .blending = style.blends ? gpu::Blending::DualSource : gpu::Blending::None};
    if (const auto fragment = fragmentShaderName(style, target)) state.fragment = embeddedShader(*fragment);
    return state;
}

// All of depth is drawn first, so that only the fragments that are seen trace rays.
void useTracer(gpu::GraphicsState& state, Layer layer, const LayerStyle& style, Backend tracer) {
    if (layer == Layer::CutOut) {
        state.fragment = embeddedShader("camera-coverage.frag");
        state.channels = {};
    } else if (style.fragmentShader) {
        const std::string_view shader = style.blends ? *style.fragmentShader : "cutout";
        state.fragment = embeddedShader(fmt::format("{}-{}.frag", name(tracer), shader));
    }
}

}  // namespace

ForwardPipelines::ForwardPipelines(const RenderContext& context, const gpu::Program& program,
                                   const gpu::RenderPass& pass, ForwardTarget target, Surfaces surfaces) {
    const bool traces = (program.constants[shader::constantFeatures] & shader::featureRays) != 0;
    const auto isUsed = [&](Layer layer) {
        if (surfaces == Surfaces::SeeThrough && layer != Layer::CutOut && layer != Layer::Blended) return false;
        return mayFill(layer, context.state.packed()) && (!traces || layer != Layer::Detail);
    };
    for (size_t i = 0; i < layers_.size(); ++i) {
        const auto layer = static_cast<Layer>(i);
        if (!isUsed(layer)) continue;
        LayerStyle style = layerStyles[i];
        if (style.blends && target == ForwardTarget::Camera) requireBlendableFilm(context);
        const bool singleSource = style.blends && !context.device.capabilities().dualSourceBlending;
        if (singleSource) style.fragmentShader = "single-source";
        gpu::GraphicsState state = stateOf(style, target, pass);
        state.culls = !style.blends;
        if (traces) useTracer(state, layer, style, *context.recipe.tracer);
        if (singleSource) state.blending = gpu::Blending::Alpha;
        for (const auto channels :
             singleSource ? singleSourcePasses(context.state.packed()) : std::vector{state.channels}) {
            state.channels = channels;
            layers_[i].emplace_back(program, state);
        }
    }
    if (surfaces == Surfaces::All) sky_.emplace(program, stateOf(skyStyle, target, pass));
}

}  // namespace raygauge
