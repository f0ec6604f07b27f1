#include "render/gpu_scene.hpp"

#include <fmt/core.h>

#include "render/upload_range.hpp"

namespace raygauge {
namespace {

constexpr std::string_view lightCellsLabel = "light grid";

struct FrameBlock {
    shader::Frame frame;
    shader::Addresses addresses;
};

vk::BufferUsageFlags geometryUsage(const gpu::Device& device) {
    return device.capabilities().accelerationStructures()
               ? vk::BufferUsageFlagBits::eAccelerationStructureBuildInputReadOnlyKHR
               : vk::BufferUsageFlags{};
}

void requireTextureSlots(const vk::PhysicalDeviceLimits& limits, size_t textures, uint32_t probes) {
    const uint32_t others = 7 + probes;  // three of the sky, three of the G-buffer, and the shadow atlas
    const uint32_t most = std::min(limits.maxPerStageDescriptorSamplers, limits.maxPerStageDescriptorSampledImages);
    if (textures + others <= most) return;
    throw DeviceError(fmt::format("the scene has {} textures, and the device binds {} beside the renderer's own",
                                  textures, most - std::min(others, most)));
}

// One shader holds the code of every choice, so it declares bindings that this technique leaves empty.
void declareUnused(std::vector<gpu::Binding>& bindings) {
    const auto declare = [&](uint32_t index, vk::DescriptorType type) {
        if (std::ranges::count(bindings, index, &gpu::Binding::index) == 0) bindings.push_back({index, type});
    };
    for (const uint32_t index : {shader::bindingShadowAtlas, shader::bindingProbeMaps, shader::bindingSurface,
                                 shader::bindingSurfaceTail, shader::bindingDepth}) {
        declare(index, vk::DescriptorType::eCombinedImageSampler);
    }
    declare(shader::bindingProbeSet, vk::DescriptorType::eUniformBuffer);
}

}  // namespace

GpuScene::FixedBuffers::FixedBuffers(gpu::Commands& setup, const PackedScene& packed)
    : indices(setup.createBuffer("indices", packed.geometry.indices,
                                 geometryUsage(setup.device()) | vk::BufferUsageFlagBits::eIndexBuffer)),
      extras(setup.createBuffer("vertex extras", packed.geometry.extras)),
      materials(setup.createBuffer("materials", packed.materials.materials)),
      textureSlots(setup.createBuffer("texture slots", packed.materials.slots)) {}

GpuScene::VertexBuffers::VertexBuffers(gpu::Commands& setup, const Vertices& vertices)
    : positions(setup.createBuffer("positions", vertices.positions, geometryUsage(setup.device()))),
      attributes(setup.createBuffer("vertex attributes", vertices.attributes)) {}

GpuScene::GpuScene(gpu::Commands& setup, gpu::SharedResources& shared, const SceneState& state, const Recipe& recipe)
    : device_(setup.device()), constants_(shaderConstants(state, recipe.choices, recipe.settings)) {
    requireTextureSlots(device_.adapter().limits, state.packed().materials.textures.size(), recipe.settings.probes);
    textures_ = shared.get<GpuTextures>(setup, state.packed());
    fixed_ = shared.get<FixedBuffers>(setup, state.packed());
    vertices_ = state.deforms() ? std::make_shared<const VertexBuffers>(setup, state.geometry().vertices)
                                : shared.get<VertexBuffers>(setup, state.geometry().vertices);
    frame_ = gpu::Buffer(setup.allocator(), "frame", sizeof(FrameBlock), vk::BufferUsageFlagBits::eUniformBuffer);
    instances_ = setup.createBuffer("instances", state.instances());
    lights_ = setup.createBuffer("lights", state.lights().lights());
    lightCells_ = setup.createBuffer(lightCellsLabel, state.lights().cellWords());
    addresses_ = {.indices = fixed_->indices.addressWords(),
                  .positions = vertices_->positions.addressWords(),
                  .attributes = vertices_->attributes.addressWords(),
                  .extras = fixed_->extras.addressWords(),
                  .materials = fixed_->materials.addressWords(),
                  .textureSlots = fixed_->textureSlots.addressWords(),
                  .instances = instances_.addressWords(),
                  .lights = lights_.addressWords(),
                  .lightCells = lightCells_.addressWords()};
}

void GpuScene::update(gpu::Commands& commands, const SceneState& state) {
    const SceneState::Changes& changes = state.changes();
    uploadRange(commands, instances_, state.instances(), changes.instances);
    uploadRange(commands, lights_, state.lights().lights(), changes.lights.lights);
    const std::span<const uint32_t> words = state.lights().cellWords();
    if (words.size_bytes() <= lightCells_.size()) {
        uploadRange(commands, lightCells_, words, changes.lights.cellWords);
        return;
    }
    commands.retire(
        std::exchange(lightCells_, gpu::Buffer(commands.allocator(), lightCellsLabel, words.size_bytes() * 5 / 4)));
    commands.upload(lightCells_, words);
    addresses_.lightCells = lightCells_.addressWords();
}

void GpuScene::setFrame(gpu::Commands& commands, const shader::Frame& frame) const {
    commands.upload(frame_, std::array{FrameBlock{frame, addresses_}});
}

gpu::Program GpuScene::program(std::string_view pass, std::vector<gpu::Binding> bindings) const {
    bindings.push_back(
        {.index = shader::bindingFrame, .type = vk::DescriptorType::eUniformBuffer, .buffer = frame_.handle()});
    bindings.insert(bindings.end(), textures_->bindings().begin(), textures_->bindings().end());
    declareUnused(bindings);
    return {device_, pass, gpu::DescriptorSet(device_, bindings), {constants_.begin(), constants_.end()}};
}

}  // namespace raygauge
