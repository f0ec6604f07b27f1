#include "render/reflections/glossy_probe.hpp"

#include "pack/pass_times.hpp"
#include "render/embedded_shaders.hpp"

namespace raygauge {
namespace {

using gpu::Use;

constexpr vk::Extent2D glossySize{shader::glossySide, shader::glossySide};

std::vector<gpu::Binding> withTarget(std::vector<gpu::Binding> bindings, const gpu::Image& layers) {
    bindings.push_back(gpu::storageImage(shader::bindingGlossyLayers, layers));
    return bindings;
}

}  // namespace

GlossyProbe::GlossyProbe(const RenderContext& context, std::vector<gpu::Binding> probes, gpu::Commands& setup)
    : layers_(setup.allocator(), "glossy probe",
              {.format = vk::Format::eR16G16B16A16Sfloat,
               .size = glossySize,
               .usage = vk::ImageUsageFlagBits::eStorage | vk::ImageUsageFlagBits::eSampled,
               .layers = shader::glossyLayers,
               .type = vk::ImageViewType::e2DArray}),
      sampler_(context.device->createSampler({.magFilter = vk::Filter::eLinear, .minFilter = vk::Filter::eLinear})),
      program_(context.scene.program(cubeMapPass, withTarget(std::move(probes), layers_))),
      pipeline_(program_, embeddedShader("prefilter.comp")) {
    setup.transition(layers_, Use::Discard, Use::Sampled);
}

void GlossyProbe::prefilter(const gpu::Commands& commands) const {
    commands.transition(layers_, Use::Discard, Use::Storage);
    pipeline_.bind(commands);
    for (uint32_t layer = 0; layer < shader::glossyLayers; ++layer) {
        if (layer > 0) commands.barrier(Use::Storage, Use::Storage);
        pipeline_.push(commands, layer);
        dispatchTiles(commands, glossySize);
    }
    commands.transition(layers_, Use::Storage, Use::Sampled);
}

}  // namespace raygauge
