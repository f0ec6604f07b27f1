#include "render/culling/tile_pyramids.hpp"

#include "base/workgroups.hpp"
#include "render/embedded_shaders.hpp"

namespace raygauge {

static_assert(shader::tileSide == 1U << (shader::tilePyramidLevelsAtOnce - 1));

bool cullsMapsByDepth(const gpu::Device& device, const Settings& settings) {
    return settings.culling == Culling::Occlusion && !device.adapter().info.tileBased;
}

TilePyramids::TilePyramids(const gpu::Device& device, std::string_view pass, const gpu::Image& depth)
    : depth_(depth),
      sampler_(device->createSampler({.addressModeU = vk::SamplerAddressMode::eClampToEdge,
                                      .addressModeV = vk::SamplerAddressMode::eClampToEdge})),
      program_{device, pass,
               gpu::DescriptorSet(device, std::array{gpu::sampledImage(shader::bindingDepth, depth, *sampler_)})},
      pipeline_(program_, embeddedShader(depth.description().type == vk::ImageViewType::e2D ? "tile_pyramids.comp"
                                                                                            : "layer_pyramids.comp")) {}

glm::uvec2 TilePyramids::build(gpu::Commands& commands, std::span<const shader::DepthTile> tiles) {
    using gpu::Use;
    commands.barrier(Use::Storage, Use::Anything);  // the last pyramids may still be in use
    shader::TilePyramidArguments arguments{
        .tiles = tiles_.upload(commands, tiles),
        .pyramids = texels_.reserve(commands, sizeof(float) * shader::tilePyramidTexels * tiles.size())};
    commands.barrier(Use::TransferWrite, Use::Storage);
    commands.transition(depth_, Use::DepthAttachment, Use::Sampled);
    pipeline_.bind(commands);
    for (uint32_t side = shader::tilePyramidSide; side > 0; side >>= shader::tilePyramidLevelsAtOnce) {
        pipeline_.push(commands, arguments);
        const uint32_t groups = divideUp(side, shader::tileSide);
        commands->dispatch(groups, groups, static_cast<uint32_t>(tiles.size()));
        commands.barrier(Use::Storage, Use::Storage);
        arguments.firstLevel += shader::tilePyramidLevelsAtOnce;
    }
    commands.transition(depth_, Use::Sampled, Use::DepthAttachment);
    return arguments.pyramids;
}

}  // namespace raygauge
