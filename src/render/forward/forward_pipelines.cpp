#include "render/forward/forward_pipelines.hpp"

#include <fmt/core.h>

#include "render/embedded_shaders.hpp"
#include "render/film.hpp"

namespace raygauge {
namespace {

void requireBlending(const RenderContext& context, bool intoFilm) {
    if (!context.device.capabilities().dualSourceBlending) {
        throw UnsupportedError("BLEND and thin glass need dual-source blending, which the device lacks");
    }
    const FilmFormat film = *context.recipe.settings.film;
    const bool blends = film == FilmFormat::Rgba32F
                            ? context.device.capabilities().floatBlending
                            : context.device.supports(filmFormat(film), vk::FormatFeatureFlagBits::eColorAttachmentBlend);
    if (intoFilm && !blends) {
        throw UnsupportedError("the device cannot blend BLEND and thin glass into this film; try film=rgba16f");
    }
}

gpu::GraphicsState stateOf(const LayerStyle& style, std::optional<CubeMapMode> faces, const gpu::RenderPass& pass) {
    gpu::GraphicsState state{.vertex = embeddedShader(vertexShaderName(style, faces)),
                             .pass = &pass,
                             .depthTest = style.passesEqualDepth ? gpu::DepthTest::Equal : gpu::DepthTest::Nearer,
                             .writesDepth = style.writesDepth,
                             .blending = style.blends ? gpu::Blending::DualSource : gpu::Blending::None};
    if (const auto fragment = fragmentShaderName(style, faces)) state.fragment = embeddedShader(*fragment);
    return state;
}

// All of depth is drawn first, so that only the fragments that are seen trace rays.
void useTracer(gpu::GraphicsState& state, Layer layer, Backend tracer) {
    if (layer == Layer::CutOut) {
        state.fragment = embeddedShader("camera-coverage.frag");
        state.channels = {};
    } else if (state.fragment) {
        state.fragment =
            embeddedShader(fmt::format("{}-{}.frag", name(tracer), layer == Layer::Blended ? "blended" : "cutout"));
    }
}

}  // namespace

ForwardPipelines::ForwardPipelines(const RenderContext& context, const gpu::Program& program,
                                   const gpu::RenderPass& pass, std::optional<CubeMapMode> faces, Surfaces surfaces) {
    const bool traces = (program.constants[shader::constantFeatures] & shader::featureRays) != 0;
    const auto isUsed = [&](Layer layer) {
        if (surfaces == Surfaces::SeeThrough && layer != Layer::CutOut && layer != Layer::Blended) return false;
        return mayFill(layer, context.state.packed()) && (!traces || layer != Layer::Detail);
    };
    for (size_t i = 0; i < layers_.size(); ++i) {
        const auto layer = static_cast<Layer>(i);
        if (!isUsed(layer)) continue;
        if (layerStyles[i].blends) requireBlending(context, !faces);
        gpu::GraphicsState state = stateOf(layerStyles[i], faces, pass);
        state.culls = layer != Layer::Blended;
        if (traces) useTracer(state, layer, *context.recipe.tracer);
        layers_[i].emplace(program, state);
    }
    if (surfaces == Surfaces::All) sky_.emplace(program, stateOf(skyStyle, faces, pass));
}

}  // namespace raygauge
