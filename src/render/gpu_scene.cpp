#include "render/gpu_scene.hpp"

#include <fmt/core.h>

#include "pack/blue_noise.hpp"
#include "render/upload_range.hpp"
#include "shaders/probe_layout.h"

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
    // Three of the sky, three of the G-buffer, two of the shadow atlas, and two of the camera's probe.
    const uint32_t others = 10 + shader::mirrorCapacity + probes;
    const uint32_t most = std::min(limits.maxPerStageDescriptorSamplers, limits.maxPerStageDescriptorSampledImages);
    if (textures + others <= most) return;
    throw DeviceError(fmt::format("the scene has {} textures, and the device binds {} beside the renderer's own",
                                  textures, most - std::min(others, most)));
}

// One shader holds the code of every choice, so it declares bindings that this technique leaves empty.
void declareUnused(std::vector<gpu::Binding>& bindings) {
    for (const uint32_t index :
         {shader::bindingShadowAtlas, shader::bindingProbeMaps, shader::bindingSurface, shader::bindingSurfaceTail,
          shader::bindingDepth, shader::bindingShadowDepths, shader::bindingGlossyProbe, shader::bindingMirrorImages}) {
        gpu::declare(bindings, index, vk::DescriptorType::eCombinedImageSampler);
    }
    for (const uint32_t index : {shader::bindingProbeSet, shader::bindingMirrorSet})
        gpu::declare(bindings, index, vk::DescriptorType::eUniformBuffer);
}

bool takesRandomSamples(const ShaderConstants& constants) {
    return (constants[shader::constantFeatures] & shader::featureGloss) != 0 ||
           constants[shader::constantShadowSamples] > 0 || constants[shader::constantOcclusion] != 0 ||
           constants[shader::constantShadowFilter] == shader::shadowFilterPcss;
}

}  // namespace

GpuScene::FixedBuffers::FixedBuffers(gpu::Commands& setup, const PackedScene& packed,
                                     std::span<const uint32_t> allIndices)
    : indices(setup.createBuffer("indices", allIndices,
                                 geometryUsage(setup.device()) | vk::BufferUsageFlagBits::eIndexBuffer)),
      extras(setup.createVertexBuffer("vertex extras", packed.geometry.extras)),
      materials(setup.createBuffer("materials", packed.materials.materials)),
      textureSlots(setup.createBuffer("texture slots", packed.materials.slots)) {}

GpuScene::VertexBuffers::VertexBuffers(gpu::Commands& setup, const Vertices& vertices)
    : positions(setup.createVertexBuffer("positions", vertices.positions, geometryUsage(setup.device()))),
      attributes(setup.createVertexBuffer("vertex attributes", vertices.attributes)) {}

GpuScene::Clusters::Clusters(gpu::Commands& setup, const SceneState& state)
    : buffer(state.levelsOfDetail() != nullptr ? setup.createBuffer("clusters", state.levelsOfDetail()->clusters)
                                               : setup.createBuffer("clusters", clustersOf(state.geometry()))) {}

GpuScene::GpuScene(gpu::Commands& setup, gpu::SharedResources& shared, const SceneState& state, const Recipe& recipe)
    : device_(setup.device()), constants_(shaderConstants(state, recipe.choices, recipe.settings)) {
    constants_[shader::constantBeams] = device_.capabilities().reconvergence ? 1 : 0;
    requireTextureSlots(device_.adapter().limits, state.packed().materials.textures.size(), recipe.settings.probes);
    textures_ = shared.get<GpuTextures>(setup, state.packed());
    fixed_ = shared.getByKey<FixedBuffers>(state.indices().size(), setup, state.packed(), state.indices());
    vertices_ = state.deforms() ? std::make_shared<const VertexBuffers>(setup, state.geometry().vertices)
                                : shared.get<VertexBuffers>(setup, state.geometry().vertices);
    if (recipe.settings.culling != Culling::Cpu) {
        clusters_ = state.deforms() ? std::make_shared<const Clusters>(setup, state)
                                    : shared.getByKey<Clusters>(state.indices().size(), setup, state);
        keptTriangles_ = setup.createBuffer("kept triangles", std::array{0U});
    }
    frame_ = gpu::Buffer(setup.allocator(), "frame", sizeof(FrameBlock), vk::BufferUsageFlagBits::eUniformBuffer);
    instances_ = setup.createBuffer("instances", state.instances());
    lights_ = setup.createBuffer("lights", state.lights().lights());
    lightCells_ = setup.createBuffer(lightCellsLabel, state.lights().cellWords());
    if (takesRandomSamples(constants_)) blueNoise_ = setup.createBuffer("blue noise", blueNoise());
    addresses_ = {.indices = fixed_->indices.addressWords(),
                  .positions = vertices_->positions.addressWords(),
                  .attributes = vertices_->attributes.addressWords(),
                  .extras = fixed_->extras.addressWords(),
                  .materials = fixed_->materials.addressWords(),
                  .textureSlots = fixed_->textureSlots.addressWords(),
                  .instances = instances_.addressWords(),
                  .lights = lights_.addressWords(),
                  .lightCells = lightCells_.addressWords(),
                  .blueNoise = blueNoise_.addressWords()};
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

gpu::Program GpuScene::program(std::string_view pass, std::vector<gpu::Binding> bindings,
                               const std::optional<ShaderConstants>& constants) const {
    bindings.push_back(
        {.index = shader::bindingFrame, .type = vk::DescriptorType::eUniformBuffer, .buffer = frame_.handle()});
    bindings.insert(bindings.end(), textures_->bindings().begin(), textures_->bindings().end());
    declareUnused(bindings);
    const ShaderConstants& chosen = constants ? *constants : constants_;
    return {device_, pass, gpu::DescriptorSet(device_, bindings), {chosen.begin(), chosen.end()}};
}

}  // namespace raygauge
