#include "render/gpu_scene.hpp"

#include "pack/frame_data.hpp"

namespace raygauge {
namespace {

struct FrameBlock {
    shader::Frame frame;
    shader::Addresses addresses;
};

vk::BufferUsageFlags geometryUsage(const gpu::Device& device) {
    return device.tracesInHardware() ? vk::BufferUsageFlagBits::eAccelerationStructureBuildInputReadOnlyKHR
                                     : vk::BufferUsageFlags{};
}

template <typename Item>
void uploadRange(gpu::Commands& commands, const gpu::Buffer& buffer, std::span<const Item> items, Range range) {
    commands.upload(buffer, items.subspan(range.first, range.count), range.first);
}

}  // namespace

GpuScene::GpuScene(gpu::Commands& setup, const SceneState& state, const Settings& settings)
    : device_(setup.device()),
      textures_(setup, state.packed(), settings),
      frame_(device_, sizeof(FrameBlock), vk::BufferUsageFlagBits::eUniformBuffer),
      indices_(
          setup.createBuffer(state.geometry().indices, geometryUsage(device_) | vk::BufferUsageFlagBits::eIndexBuffer)),
      positions_(setup.createBuffer(state.geometry().vertices.positions, geometryUsage(device_))),
      attributes_(setup.createBuffer(state.geometry().vertices.attributes)),
      extras_(setup.createBuffer(state.geometry().extras)),
      materials_(setup.createBuffer(state.packed().materials.materials)),
      textureSlots_(setup.createBuffer(state.packed().materials.slots)),
      instances_(setup.createBuffer(state.instances())),
      lights_(setup.createBuffer(state.lights().lights())),
      lightCells_(setup.createBuffer(state.lights().cellWords())),
      addresses_{.indices = indices_.addressWords(),
                 .positions = positions_.addressWords(),
                 .attributes = attributes_.addressWords(),
                 .extras = extras_.addressWords(),
                 .materials = materials_.addressWords(),
                 .textureSlots = textureSlots_.addressWords(),
                 .instances = instances_.addressWords(),
                 .lights = lights_.addressWords(),
                 .lightCells = lightCells_.addressWords()},
      constants_(shader::constantCount, 1) {
    constants_[shader::constantFeatures] = shaderFeatures(state, settings);
    constants_[shader::constantLightBudget] = settings.lightBudget.value_or(0);
}

void GpuScene::update(gpu::Commands& commands, const SceneState& state) {
    const SceneState::Changes& changes = state.changes();
    uploadRange(commands, instances_, state.instances(), changes.instances);
    for (const SceneState::DeformedMesh& deformed : changes.deformed) {
        const uint32_t first = state.geometry().meshes[deformed.mesh].vertices.first;
        commands.upload(positions_, deformed.vertices.positions, first);
        commands.upload(attributes_, deformed.vertices.attributes, first);
    }

    uploadRange(commands, lights_, state.lights().lights(), changes.lights.lights);
    const std::span<const uint32_t> words = state.lights().cellWords();
    if (words.size_bytes() <= lightCells_.size()) {
        uploadRange(commands, lightCells_, words, changes.lights.cellWords);
        return;
    }
    commands.retire(std::exchange(lightCells_, gpu::Buffer(device_, words.size_bytes() * 5 / 4)));
    commands.upload(lightCells_, words);
    addresses_.lightCells = lightCells_.addressWords();
}

void GpuScene::setFrame(gpu::Commands& commands, const shader::Frame& frame) const {
    commands.upload(frame_, std::array{FrameBlock{frame, addresses_}});
}

gpu::Program GpuScene::program(std::vector<gpu::Binding> bindings) const {
    bindings.push_back(
        {.index = shader::bindingFrame, .type = vk::DescriptorType::eUniformBuffer, .buffer = frame_.handle()});
    bindings.insert(bindings.end(), textures_.bindings().begin(), textures_.bindings().end());
    return {device_, gpu::DescriptorSet(device_, bindings), constants_};
}

}  // namespace raygauge
