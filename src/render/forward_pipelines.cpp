#include "render/forward_pipelines.hpp"

#include "render/embedded_shaders.hpp"

namespace raygauge {
namespace {

void requireBlending(const RenderContext& context, bool intoFilm) {
    const gpu::Device& device = context.device;
    const vk::FormatProperties film =
        device.adapter().physical.getFormatProperties(context.film.target().description().format);
    if (device.features().dualSrcBlend == VK_FALSE) {
        throw UnsupportedError("BLEND and thin glass need dual-source blending, which the device lacks");
    }
    if (intoFilm && !(film.optimalTilingFeatures & vk::FormatFeatureFlagBits::eColorAttachmentBlend)) {
        throw UnsupportedError("BLEND and thin glass need blending of 32-bit floats, which the device lacks");
    }
}

}  // namespace

ForwardPipelines::ForwardPipelines(const RenderContext& context, const gpu::Program& program,
                                   const gpu::RenderPass& pass, std::optional<CubeMapMode> faces) {
    const auto create = [&](std::optional<gpu::Pipeline>& pipeline, const LayerStyle& style) {
        if (style.blends) requireBlending(context, !faces);
        gpu::GraphicsState state{.vertex = embeddedShader(vertexShaderName(style, faces)),
                                 .pass = &pass,
                                 .passesEqualDepth = style.passesEqualDepth,
                                 .writesDepth = style.writesDepth,
                                 .blending = style.blends ? gpu::Blending::DualSource : gpu::Blending::None};
        if (const auto fragment = fragmentShaderName(style, faces)) state.fragment = embeddedShader(*fragment);
        pipeline.emplace(program, state);
    };
    for (size_t i = 0; i < layers_.size(); ++i) {
        if (mayFill(static_cast<Layer>(i), context.state.packed())) create(layers_[i], layerStyles[i]);
    }
    create(sky_, skyStyle);
}

}  // namespace raygauge
